"""Lays a template's boxes out, for a card or for anything else."""
