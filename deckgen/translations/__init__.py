"""A deck in another language: the lines that it prints, the translator's file, and the kit that they make."""
