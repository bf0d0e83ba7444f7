"""TOML files as people type them, merged and checked against the models."""
