"""Where lines come from: a prompt, or a pipe."""
