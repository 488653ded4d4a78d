"""The web page and its server. All routes are private to the page."""
