"""What can be said about a game: hints, reviews and share texts."""
