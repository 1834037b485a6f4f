"""Networks that this project trains in Keras."""
