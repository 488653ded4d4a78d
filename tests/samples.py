"""Seeded random word lists, rich in double letters and one-letter families."""

import random

import numpy as np

from scoredle import Dictionary, Position
from scoredle.engine.patterns import code_type
from scoredle.storage.database import Database
from scoredle.storage.exchange import write_export
from scoredle.storage.repository import Repository

import naive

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


def random_position(seed, mode, left, length=None, alphabet="abcdefghij"):
    """A small position with `left` guesses to go, often after a clue."""
    rng = random.Random(seed)
    dictionary = random_dictionary(
        seed,
        words=rng.randint(12, 36),
        answers=rng.randint(1, 22),
        length=length or rng.choice((3, 4, 5)),
        alphabet=alphabet[: rng.randint(3, len(alphabet))],
    )
    guess = rng.choice(dictionary.words)
    pattern, _ = max(naive.groups(guess, dictionary.answers).items(), key=lambda item: len(item[1]))
    clues = [(guess, pattern)] if seed % 3 == 0 and set(pattern) != {"G"} else []
    return Position(dictionary, clues, mode=mode, max_guesses=left + len(clues))


def as_array(words):
    numbers = [[ord(letter) - ord("a") for letter in word] for word in words]
    return np.array(numbers, code_type(len(words[0]), 26))


def weighted(position, seed):
    """The same position under a random prior."""
    rng = random.Random(seed)
    choices = rng.choice([(1, 2), (2, 3, 30), range(1, 50), (1, 1000, 100_000)])
    dictionary = position.dictionary
    dictionary = dictionary.with_prior({word: rng.choice(choices) for word in dictionary.answers})
    return Position(
        dictionary, position.clues, mode=position.mode, max_guesses=position.max_guesses
    )


def tricky_position(seed, words=None):
    """Any mode, often weighted or lossy, and mostly after a clue that leaves many answers."""
    rng = random.Random(seed)
    words, length = words or rng.randint(20, 70), rng.choice((3, 4, 4, 5))
    alphabet = "abcdefghijkl"[: rng.randint(6, 12)]
    chosen = random_words(rng, words, length, alphabet)
    answers = chosen[: rng.randint(8, 26)]
    opener = rng.choice(["z" * length, "z" * (length - 1) + rng.choice(alphabet), chosen[-1]])
    pattern, _ = max(naive.groups(opener, answers).items(), key=lambda item: len(item[1]))
    clues = [(opener, pattern)] if seed % 5 and set(pattern) != {"G"} else []
    position = Position(
        Dictionary([*chosen, opener], answers),
        clues,
        mode=rng.choice(("normal", "hard", "hard", "strict")),
        max_guesses=rng.choice((2, 3, 3, 4, 4, 5)) + len(clues),
    )
    return weighted(position, seed) if seed % 3 == 0 else position


def normal_position(seed):
    """A tricky position in normal mode, with guesses to spare."""
    position = tricky_position(seed)
    return Position(position.dictionary, position.clues, max_guesses=position.max_guesses + 1)


def family_position(seed):
    """One family of answers, and probes whose twins also light a letter that all the answers have.

    A twin splits the answers just as its probe does, but hard mode then demands that letter.
    """
    rng = random.Random(seed)
    firsts = "defghijklmnopq"[: rng.randint(8, 14)]
    answers = [first + "abc" for first in firsts]
    stems = ["".join(rng.sample(firsts, 3)) for _ in range(rng.randint(3, 7))]
    twins = [stem + rng.choice("abc") for stem in stems]
    probes = [stem + blank for stem, blank in zip(stems, "rstuvwx", strict=False)]
    dictionary = Dictionary([*answers, *twins, *probes, "zzzz"], answers)
    return Position(dictionary, mode=MODES[seed % 3], max_guesses=rng.choice((3, 4, 5, 6, 7)))


def few_familiar_position(seed):
    """A tricky position in which most answers may be played only while they fit."""
    position, rng = tricky_position(seed), random.Random(seed)
    words = position.dictionary
    others = [word for word in words.words if word not in words.answers]
    dictionary = words.with_guess_list(
        rng.sample(others, len(others) // 2) + rng.sample(words.answers, 2)
    )
    dictionary = dictionary._with(answers_must_fit=True)
    return Position(
        dictionary, position.clues, mode=position.mode, max_guesses=position.max_guesses
    )


def unfamiliar_probes_position(seed):
    """A family whose best probes are answers that must fit, so one more answer can make it easier.

    Some of those have a twin that may always be played, and that tells a little less.
    """
    rng = random.Random(seed)
    firsts = "defghijklmnopq"[: rng.randint(7, 12)]
    stems = sorted({"".join(rng.sample(firsts, 3)) for _ in range(rng.randint(2, 5))})
    probes = [stem + last for stem, last in zip(stems, "rstuv", strict=False)]
    twins = [stem + "z" for stem in stems if rng.random() < 0.5]
    others = [f"zz{rng.choice(firsts + 'z')}{last}" for last in "rstuvz"]
    answers = [first + "abc" for first in firsts] + probes
    dictionary = Dictionary([*answers, *twins, *others], answers).with_guess_list(twins + others)
    dictionary = dictionary._with(answers_must_fit=True)
    return Position(dictionary, max_guesses=rng.choice((4, 5, 6)))


def write_games(path, games):
    """An export of exactly these games."""
    rows = Repository(Database(None))
    for game in games:
        rows.put(game)
    write_export(rows, path)
