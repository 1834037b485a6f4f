"""Convolutional networks that students build and train."""
