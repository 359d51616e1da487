"""Errors, files, processes and reuse. Nothing here may change a number: no edit reruns a stage."""
