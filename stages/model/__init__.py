"""The byte-level T5: its tokens, its forward pass, its checkpoints and greedy decoding."""
