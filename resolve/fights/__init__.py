"""A fight's history, its journal, and the fighters between fights."""
