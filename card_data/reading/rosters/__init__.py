"""Who is in a fight: a roster, its party and its ready-made foes."""
