"""What can be wrong with a face, and how that is told."""
