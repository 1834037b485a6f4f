"""Models that others trained, from the Hugging Face Hub."""
