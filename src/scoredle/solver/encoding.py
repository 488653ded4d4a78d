"""Positions as the arrays that the engine takes."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from scoredle.engine.arrays import Codes, Flags, Ints
from scoredle.engine.patterns import code_type
from scoredle.engine.splits import Splits, measure_splits
from scoredle.game.position import Position, word_sets
from scoredle.rules.letters import letters_of
from scoredle.words.dictionary import Dictionary
from scoredle.words.familiar import crude_words, familiar_words, knows_familiarity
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
    index, (candidates, _, legal) = position.dictionary.lexicon.index, word_sets(position)
    is_candidate = _flags(candidates, len(index.words))
    guesses = np.flatnonzero(_flags(legal, len(index.words)))
    answers = np.flatnonzero(is_candidate)
    weights = np.array(position.dictionary.weights(position.candidates), np.int64)
    return Encoded(_letters(index), guesses, answers, weights, is_candidate)


def numbers_of(dictionary: Dictionary, words: Iterable[str]) -> Ints:
    number_of = dictionary.lexicon.index.number_of
    return np.array([number_of[word] for word in words], np.int64)


def flags_of(members: int, dictionary: Dictionary) -> Flags:
    return _flags(members, len(dictionary.words))


@lru_cache(maxsize=4)  # each row of a review asks
def word_flags(index: WordIndex, words: frozenset[str]) -> Flags:
    """For each word of the index, whether it is one of these."""
    return _flags(index.set_of(words & index.number_of.keys()), len(index.words))


def crude_flags(dictionary: Dictionary) -> Flags:
    return word_flags(dictionary.lexicon.index, crude_words(dictionary))


def rare_flags(dictionary: Dictionary) -> Flags:
    """The words that are known not to be familiar."""
    is_familiar = word_flags(dictionary.lexicon.index, familiar_words(dictionary))
    return ~is_familiar & knows_familiarity(dictionary)


def splits_of(encoded: Encoded, guesses: Ints, threads: int | None) -> Splits:
    letters = encoded.letters
    played, answers = letters.take(guesses, axis=0), letters[encoded.answers]
    return measure_splits(played, answers, encoded.weights, threads)


def _flags(members: int, count: int) -> Flags:
    packed = np.frombuffer(members.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.bool_)


def _letters(index: WordIndex) -> Codes:
    if index not in _SPELLINGS:
        numbers = {letter: number for number, letter in enumerate(index.contains)}
        flat = map(numbers.__getitem__, chain.from_iterable(map(letters_of, index.words)))
        dtype = code_type(index.length, len(numbers))
        _SPELLINGS[index] = np.fromiter(flat, dtype).reshape(-1, index.length)
    return _SPELLINGS[index]
