"""Each game system: what its kits and rosters may say."""
