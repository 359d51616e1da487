"""Stage `tasks`: balanced probing tasks whose splits share no target form and no sentence."""
