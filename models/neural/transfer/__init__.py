"""Four ways to learn from a few hundred photos (EX_10_4)."""
