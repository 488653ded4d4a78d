"""Help with the next guess: hints, nudges and checks."""
