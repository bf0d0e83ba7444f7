"""How the program plays: quick tactics, and best play from the solved duel."""
