"""Stage `trees`: dependency trees with morphology, from a treebank or else from a parser."""
