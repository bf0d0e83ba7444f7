"""What belongs to the paper and the printer rather than to the cards."""
