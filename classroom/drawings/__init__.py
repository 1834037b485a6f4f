"""Chart builders for the lessons whose pages would otherwise be too long."""
