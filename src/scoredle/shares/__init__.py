"""Share texts: reading, writing and reviewing them."""
