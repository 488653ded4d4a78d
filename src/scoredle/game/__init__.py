"""Positions and games, in every variant."""
