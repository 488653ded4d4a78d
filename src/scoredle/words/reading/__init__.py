"""From a file to words: `text` decodes it, a layout makes a `Table`, and `lists` sifts that."""
