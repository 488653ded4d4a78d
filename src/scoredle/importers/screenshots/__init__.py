"""Reading a board from a picture: regions, then the grid, its tiles, and at last the words."""
