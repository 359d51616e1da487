"""Stage `classical`: key search and an n-gram model, on the ciphertexts that the T5 is given."""
