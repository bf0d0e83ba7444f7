"""`fetch`: the only part that uses the network."""
