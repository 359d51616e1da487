"""Filling data/ from the sources in params.yaml. It runs before DVC, which only tracks data/."""
