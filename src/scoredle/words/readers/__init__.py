"""From a file to words: `words` finds them in its table, and `lists` sifts them."""
