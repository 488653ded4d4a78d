"""Slow, obvious twins of the index and the kernels. They import nothing from the product."""

import itertools
import math
from collections import Counter
from functools import cache


@cache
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


def merit(guess, weights):
    """`weights` maps each answer to its weight."""
    heaviest = (max(map(weights.get, group)) for group in groups(guess, weights).values())
    return sum(heaviest) + weights.get(guess, 0)


class BruteForce:
    """Tries every legal guess everywhere. Values are weighted (losses, total) pairs."""

    def __init__(self, mode, weights=None, must_fit=()):
        self.mode, self.must_fit = mode, must_fit
        self.weight = (weights or {}).get
        self.best = cache(self.best)
        self.is_legal = cache(is_legal)

    def best(self, answers, legal, left):
        if left == 0:
            lost = sum(self.weight(answer, 1) for answer in answers)
            return lost, lost
        if len(answers) == 1:
            return 0, self.weight(answers[0], 1)
        legal = tuple(guess for guess in legal if guess in answers or guess not in self.must_fit)
        if left == 1:  # any other guess loses every game
            legal = [guess for guess in legal if guess in answers] or legal
        return min(self.forced(guess, answers, legal, left) for guess in legal)

    def forced(self, guess, answers, legal, left):
        losses, total = 0, sum(self.weight(answer, 1) for answer in answers)
        for pattern, group in groups(guess, answers).items():
            if group != [guess]:
                allowed = legal if left > 1 else ()
                if self.mode != "normal" and len(group) > 1:
                    allowed = tuple(
                        w for w in allowed if self.is_legal(w, guess, pattern, self.mode)
                    )
                lost, more = self.best(tuple(group), allowed, left - 1)
                losses, total = losses + lost, total + more
        return losses, total


def adversary_reply(guess, answers):
    """The pattern, and the answers that it keeps."""
    ranked = sorted(groups(guess, answers).items(), key=lambda item: code(item[0]))
    ranked.sort(key=lambda item: (-len(item[1]), item[0].count("G"), item[0].count("Y")))
    return ranked[0]


def shortest_win(legal, answers, mode):
    """Breadth first over every line of play."""
    states = {(tuple(legal), tuple(answers))}
    for guesses in itertools.count(1):
        following = set()
        for words, left in states:
            for guess in words:
                pattern, kept = adversary_reply(guess, left)
                if set(pattern) == {"G"}:
                    return guesses
                allowed = tuple(word for word in words if is_legal(word, guess, pattern, mode))
                following.add((allowed, tuple(kept)))
        states = following
    return None


def regions(mask):
    """Left, top, right, bottom and size of each connected part of a list of lists."""
    left = {(x, y) for y, line in enumerate(mask) for x, is_set in enumerate(line) if is_set}
    while left:
        part = [left.pop()]
        for x, y in part:
            near = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            part += near
            left -= near
        xs, ys = zip(*part, strict=True)
        yield [min(xs), min(ys), max(xs) + 1, max(ys) + 1, len(part)]
