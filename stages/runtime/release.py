"""Which release of cipherlens this code is. A workspace keeps the one that made it."""

VERSION = "0.2.0"
