"""What can be said about a game: hints, counts, grades and reasons."""
