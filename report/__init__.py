"""The report: chapters in Markdown, filled from results/, rendered by nbconvert."""
