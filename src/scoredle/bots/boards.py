"""The bot for several boards. It looks one guess ahead, so its figures are estimates."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from scoredle.bots.encoding import encode
from scoredle.bots.greedy import Measure, Suggestion, describe_guesses
from scoredle.engine.arrays import Floats
from scoredle.engine.splits import measure_splits
from scoredle.game.position import Position
from scoredle.game.state import State

_PROBE_RATE = 0.8  # with it, first estimates are near the simulated means for 2 to 8 boards
_REMEMBERED_BOARDS = 400
_TIE_DIGITS = 9


@dataclass(frozen=True)
class BoardsSuggestion(Suggestion):
    """`bits` and `groups` add up over the open boards; `largest` is the largest on any.

    `finish_chance` is that of solving a board, and `expected` estimates the guesses still to make.
    """

    finish_chance: float
    expected: float
    win_chance: None = None
    proven: bool = False


class BoardsBot:
    """Goes by the estimated guesses to go or, given a `measure`, by its sum over the boards."""

    def __init__(self, start: State, measure: Measure | None, threads: int | None) -> None:
        self._measure, self._threads = measure, threads
        self._dictionary = start.dictionary
        self._letters = encode(start.boards[0]).letters
        self._merits = lru_cache(_REMEMBERED_BOARDS)(self._measure_board)

    def __call__(self, position: State) -> str:
        known = _known_answers(position)
        return known.pop() if len(known) == 1 else self._rank(position, 1)[0]

    def suggest(self, position: State, top: int) -> list[Suggestion]:
        words, boards = self._rank(position, top), position._open_boards
        splits = [describe_guesses(board, words) for board in boards]
        hits = np.array([self._chances(board)[self._numbers(words)] for board in boards])
        bits = np.array([[split.bits for split in board] for board in splits]).sum(axis=0)
        expected = _expected_guesses(boards, hits.sum(axis=0), bits)
        return [
            BoardsSuggestion(
                guess=word,
                bits=float(bits[index]),
                groups=sum(board[index].groups for board in splits),
                largest=max(board[index].largest for board in splits),
                is_likely=bool(hits[:, index].any()),
                finish_chance=float(1 - np.prod(1 - hits[:, index])),
                expected=float(expected[index]),
            )
            for index, word in enumerate(words)
        ]

    def _rank(self, position: State, top: int) -> list[str]:
        boards = position._open_boards
        hits = np.sum([self._chances(board) for board in boards], axis=0)
        merits = np.sum([self._merits(board.candidates) for board in boards], axis=0)
        costs = -merits if self._measure else _expected_guesses(boards, hits, merits)
        # A known answer has to be played some time, so what it shows now comes free.
        is_known = np.zeros(len(hits))
        is_known[self._numbers(_known_answers(position))] = 1
        # With no guess to spare, only a hit keeps the game alive.
        urgency = hits * (position.guesses_left <= len(boards))
        keys = (-hits, costs, -urgency, -is_known)  # the last decides first
        order = np.lexsort([key.round(_TIE_DIGITS) for key in keys])
        return [self._dictionary.words[number] for number in order[:top]]

    def _chances(self, board: Position) -> Floats:
        """For every word, the chance that it is this board's answer."""
        chances, probabilities = np.zeros(len(self._letters)), board.probabilities
        chances[self._numbers(probabilities)] = list(probabilities.values())
        return chances

    def _measure_board(self, candidates: tuple[str, ...]) -> Floats:
        """The merit of every word as a guess on one board."""
        answers = self._letters[self._numbers(candidates)]
        weights = np.array(self._dictionary._weights(candidates), np.int64)
        splits = measure_splits(self._letters, answers, weights, self._threads)
        return self._measure(splits) if self._measure else splits.bits

    def _numbers(self, words: Iterable[str]) -> list[int]:
        return [self._dictionary._index.number_of[word] for word in words]


def _expected_guesses(boards: list[Position], hits: Floats, bits: Floats) -> Floats:
    """This guess, one for each board that it misses, and probes for what is still unknown.

    A probe serves all boards, so their mean counts. The first bits of doubt cost the most, since
    one probe clears several.
    """
    chances = np.array([chance for board in boards for chance in board.probabilities.values()])
    bits_left = (-(chances * np.log2(chances)).sum() - bits).round(_TIE_DIGITS).clip(min=0)
    expected: Floats = 1 + len(boards) - hits + _PROBE_RATE * np.sqrt(bits_left / len(boards))
    return expected


def _known_answers(position: State) -> set[str]:
    boards = position._open_boards
    return {board.candidates[0] for board in boards if board._candidate_set.bit_count() == 1}
