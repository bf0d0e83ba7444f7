"""The command line: its options, the prompt and the pipe."""
