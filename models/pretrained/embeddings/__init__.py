"""Words and sentences as vectors (EX_12_2 and lecture 23)."""
