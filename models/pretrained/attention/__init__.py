"""Attention by hand, inside real models, and as they write."""
