"""The byte-level T5, and what all the networks share: devices, dropout and loading."""
