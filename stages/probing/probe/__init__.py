"""Stage `probe`: which test examples each model gets right, under each perturbation."""
