"""Choosing an answer. Hashes, unlike `random`, give the same word on every Python version."""

import hashlib
import random
from datetime import date

from scoredle.errors import ScoredleError
from scoredle.words.dictionary import Dictionary


def daily_answer(dictionary: Dictionary, day: date | None = None) -> str:
    """Scoredle's own puzzle for a day: today, by the local calendar, unless given.

    The days run through the shuffled answer list, so no word repeats within a round.
    """
    round_number, turn = divmod((day or date.today()).toordinal(), len(dictionary.answers))
    return sorted(dictionary.answers, key=lambda word: _hash(f"daily {round_number} {word}"))[turn]


def choose_answer(
    dictionary: Dictionary,
    *,
    answer: str | None = None,
    seed: int | None = None,
    daily: bool = False,
) -> str:
    """The answer that was named, that belongs to a seed or to today, or else a random one."""
    if (answer is not None) + (seed is not None) + daily > 1:
        raise ScoredleError("Choose only one of --answer, --seed and --daily")
    if answer is not None:
        return dictionary.lookup(answer)
    if daily:
        return daily_answer(dictionary)
    if seed is None:
        return random.choice(dictionary.answers)
    return dictionary.answers[_hash(f"seed {seed}") % len(dictionary.answers)]


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest())
