"""Convolution and pooling, from one window to a whole network (EX_10_1)."""
