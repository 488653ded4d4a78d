"""Patterns for those who compute with them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoredle.engine import patterns
from scoredle.errors import TooLargeError, WordError
from scoredle.rules.letters import MAX_LENGTH, PLAIN, letters_of, word_length
from scoredle.sizes import DEFAULT_MEMORY, show_size
from scoredle.words.dictionary import words_in

_DIGITS = str.maketrans("NYG", "012")


def pattern_code(pattern: str) -> int:
    return int(pattern.translate(_DIGITS), 3)


def pattern_table(
    guesses: Iterable[str], answers: Iterable[str], *, memory: int = DEFAULT_MEMORY
) -> NDArray[np.unsignedinteger[Any]]:
    """The pattern of each guess (a row) against each answer (a column), as a number.

    A pattern's tiles are its digits in base 3, the first tile the highest: N is 0, Y 1 and G 2.
    """
    lists = words_in(guesses), words_in(answers)
    length = word_length(PLAIN.normalise(next((words[0] for words in lists if words), "")))
    if length > MAX_LENGTH:
        raise WordError(f"Words have at most {MAX_LENGTH} letters, not {length}")
    numbers: dict[str, int] = {}
    spelled = [
        [
            numbers.setdefault(x, len(numbers))
            for word in PLAIN.read_words(words, length)
            for x in letters_of(word)
        ]
        for words in lists
    ]
    kind = patterns.code_type(length, len(numbers))
    if (size := len(lists[0]) * len(lists[1]) * kind.itemsize) > memory:
        raise TooLargeError(f"This table would take {show_size(size)}", setting="memory")
    if not size:
        return np.zeros((len(lists[0]), len(lists[1])), kind)
    return patterns.pattern_table(*(np.array(flat, kind).reshape(-1, length) for flat in spelled)).T  # type: ignore[arg-type]
