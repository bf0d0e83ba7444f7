"""Changes to TOML and CSV that leave every other byte of the file as it was."""
