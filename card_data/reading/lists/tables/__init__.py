"""Which sheets are printed, and where their tables and headers lie."""
