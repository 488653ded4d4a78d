"""Learning from many games: the coach, drills and their schedule."""
