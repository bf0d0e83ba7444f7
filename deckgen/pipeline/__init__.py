"""From sources and options to checked faces, and from those to the PDFs for a home printer."""
