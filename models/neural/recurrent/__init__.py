"""Recurrent networks: by hand, on labelled text and as writers (EX_11_1 and EX_11_2)."""
