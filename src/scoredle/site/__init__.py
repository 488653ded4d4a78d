"""The site: the page as static files, with all of Scoredle running on the player's device."""
