"""Word lists: reading them, and finding the words that fit a clue."""
