"""Stage `train`: one model for each cipher and language, with checkpoints along the way."""
