"""Looking inside ResNet50, and changing pictures along its gradient."""
