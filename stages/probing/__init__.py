"""The second study: what an encoder knows of a word when parts of its sentence are masked."""
