"""Small dense networks, trained in NumPy quickly enough to play with."""
