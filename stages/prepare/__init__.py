"""Stage `prepare`: from raw text to train, dev and evaluation sentences."""
