"""The report's files: HTML, LaTeX, PDF, the notebook and the archives."""
