"""Saved games and their statistics."""
