"""Statistics that both studies use: the bootstrap, Shapley values and error rates."""
