"""What the lessons that train Keras networks share."""
