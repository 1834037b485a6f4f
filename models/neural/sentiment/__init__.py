"""Tell a happy food review from an unhappy one (EX_11_2)."""
