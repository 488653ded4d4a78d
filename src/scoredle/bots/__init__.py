"""Strategies and the simulator."""
