"""Seeded random word lists, rich in double letters and one-letter families."""

import random

from scoredle import Dictionary

MODES = ("normal", "hard", "strict")


def random_words(rng, count, length=5, alphabet="abcdefgh"):
    """Up to `count` distinct words, in random order."""
    words = []
    for _ in range(count):
        if words and rng.random() < 0.6:
            letters = list(rng.choice(words))
            letters[rng.choice((0, rng.randrange(length)))] = rng.choice(alphabet)
        else:
            letters = rng.choices(alphabet, k=length)
        words.append("".join(letters))
    words = list(dict.fromkeys(words))
    rng.shuffle(words)
    return words


def random_dictionary(seed, words=40, answers=15, length=5, alphabet="abcdefgh"):
    chosen = random_words(random.Random(seed), words, length, alphabet)
    return Dictionary(chosen, chosen[:answers])
