"""Files for print services and virtual tables."""
