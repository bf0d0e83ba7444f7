"""A state and its events as JSON, a panel, Markdown and text."""
