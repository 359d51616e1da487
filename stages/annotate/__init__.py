"""Stage `annotate`: the properties of each evaluation sentence."""
