"""What a list does not settle, and the answers that its user gave."""
