"""A kit's cards as fronts and backs."""
