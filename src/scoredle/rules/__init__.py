"""Letters, patterns, clues and modes: the rules, with no word list."""
