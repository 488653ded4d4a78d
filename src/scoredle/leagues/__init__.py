"""Standings from a group's chat."""
