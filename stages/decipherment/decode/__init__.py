"""Stage `decode`: every checkpoint deciphers the evaluation set."""
