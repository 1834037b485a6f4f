"""Training jobs: what to train, who waits for it, where it runs and where it is kept."""
