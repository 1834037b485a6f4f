"""What lessons and demos share."""
