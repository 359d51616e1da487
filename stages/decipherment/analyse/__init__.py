"""Stage `analyse`: whether the properties of a sentence explain a solver's errors on it."""
