"""What a player does, written once for the terminal and the page."""
