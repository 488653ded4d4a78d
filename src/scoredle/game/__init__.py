"""The state of one game. Nothing up to this layer imports NumPy."""
