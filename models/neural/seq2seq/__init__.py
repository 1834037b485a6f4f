"""English to Chinese with an encoder and a decoder, with and without attention."""
