"""Strategies as trees: the type, and reading, writing and verifying it. No NumPy up to here."""
