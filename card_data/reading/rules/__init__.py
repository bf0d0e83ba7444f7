"""A kit's rules and conditions, from its cards and settings."""
