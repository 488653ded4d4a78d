"""Ranking guesses exactly, on local threads or a Dask cluster."""
