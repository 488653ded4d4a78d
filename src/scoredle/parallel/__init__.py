"""The only place where the library starts threads or processes, and how their work is ended."""
