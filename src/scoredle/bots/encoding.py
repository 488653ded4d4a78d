"""Positions as the arrays that the engine takes."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from scoredle.engine.arrays import Codes, Flags, Ints
from scoredle.engine.patterns import code_type
from scoredle.game.position import Position
from scoredle.rules.letters import letters_of
from scoredle.words.index import WordIndex

_SPELLINGS: WeakKeyDictionary[WordIndex, Codes] = WeakKeyDictionary()


class Encoded(NamedTuple):
    """Words go by their number in the dictionary."""

    letters: Codes  # a row for each dictionary word
    guesses: Ints  # the legal ones, in dictionary order
    answers: Ints  # the candidates, in dictionary order
    weights: Ints  # one for each of `answers`
    is_candidate: Flags  # one for each dictionary word


def encode(position: Position) -> Encoded:
    index = position.dictionary._index
    is_candidate = _flags(position._candidate_set, len(index.words))
    guesses = np.flatnonzero(_flags(position._legal_set, len(index.words)))
    answers = np.flatnonzero(is_candidate)
    weights = np.array(position.dictionary._weights(position.candidates), np.int64)
    return Encoded(_letters(index), guesses, answers, weights, is_candidate)


def _flags(members: int, count: int) -> Flags:
    packed = np.frombuffer(members.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.bool_)


def _letters(index: WordIndex) -> Codes:
    if index not in _SPELLINGS:
        numbers = {letter: number for number, letter in enumerate(index.contains)}
        flat = [numbers[letter] for word in index.words for letter in letters_of(word)]
        dtype = code_type(index.length, len(numbers))
        _SPELLINGS[index] = np.array(flat, dtype).reshape(-1, index.length)
    return _SPELLINGS[index]
