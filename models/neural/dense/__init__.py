"""Dense networks that students build and train."""
