"""The first study: solvers break ciphers, and their errors are held against the sentences."""
