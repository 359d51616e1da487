"""The schemas of params.yaml, one module for each group of stages, and its reader."""
