"""Chat exports. Each app has a small reader that yields its messages."""
