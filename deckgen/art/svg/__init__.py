"""SVG files. Flat-coloured shapes stay vectors; anything richer is drawn as pixels by resvg."""
