"""Font files in every format, the families that they form, and where to find one for each character."""
