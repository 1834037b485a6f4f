"""Data sets and the readers for what students upload."""
