"""Ours against the published way and the best stock way, on the same input in one run."""
