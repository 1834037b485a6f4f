"""Read a handwritten digit (EX_08_6, EX_10_2)."""
