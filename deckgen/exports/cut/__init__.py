"""Files for a cutting machine."""
