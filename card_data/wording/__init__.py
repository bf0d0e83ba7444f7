"""What a card says: its fields, its markup and its explanation."""
