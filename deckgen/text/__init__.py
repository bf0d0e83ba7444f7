"""From marked-up words to placed glyphs: fonts, measuring, line breaking and fitting."""
