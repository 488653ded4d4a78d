"""The page's server: its routes, and what keeps it safe and fair."""
