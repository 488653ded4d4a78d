"""Slow, obvious twins of the index and the kernels. They import nothing from the product."""

import math
from collections import Counter


def score(guess, answer):
    tiles = ["G" if played == hidden else "N" for played, hidden in zip(guess, answer, strict=True)]
    spare = Counter(hidden for hidden, tile in zip(answer, tiles, strict=True) if tile != "G")
    for place, letter in enumerate(guess):
        if tiles[place] == "N" and spare[letter]:
            tiles[place] = "Y"
            spare[letter] -= 1
    return "".join(tiles)


def code(pattern):
    return int(pattern.translate(str.maketrans("NYG", "012")), 3)


def is_legal(word, guess, pattern, mode):
    """Whether `word` may be played after one clue."""
    if mode == "normal":
        return True
    if mode == "strict":
        return score(guess, word) == pattern
    tiles = list(zip(guess, pattern, word, strict=True))
    lit = Counter(letter for letter, tile, _ in tiles if tile != "N")
    return all(old == new for old, tile, new in tiles if tile == "G") and lit <= Counter(word)


def groups(guess, answers):
    found = {}
    for answer in answers:
        found.setdefault(score(guess, answer), []).append(answer)
    return found


def entropy(weights):
    return -sum(weight / sum(weights) * math.log2(weight / sum(weights)) for weight in weights)


def greedy_guess(strategy, legal, answers, guesses_left):
    def rank(guess):
        sizes = [len(group) for group in groups(guess, answers).values()]
        merit = round(entropy(sizes), 9) if strategy == "entropy" else -max(sizes)
        return -merit, guess not in answers, guess

    return min(answers if guesses_left == 1 else legal, key=rank)
