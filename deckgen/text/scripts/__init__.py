"""What the world's scripts ask of type: their characters, direction and line breaks."""
