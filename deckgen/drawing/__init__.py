"""What a face is made of: paths, paints, glyph runs and pictures. No library's types."""
