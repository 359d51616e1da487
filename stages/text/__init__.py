"""Text: the ciphers' alphabet, reading users' files, and parsers."""
