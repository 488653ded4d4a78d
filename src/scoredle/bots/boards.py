"""The bot for several boards. It looks one guess ahead, so its figures are estimates."""

from functools import lru_cache

import numpy as np

from scoredle.bots.suggestions import BoardsSuggestion, describe
from scoredle.engine.arrays import Flags, Floats
from scoredle.engine.splits import measure_splits
from scoredle.game.boards import Boards, open_boards
from scoredle.game.position import Position
from scoredle.solver.encoding import crude_flags, encode, flags_of, numbers_of, rare_flags
from scoredle.solver.greedy import Measure

_PROBE_RATE = 0.8  # with it, first estimates are near the simulated means for 2 to 8 boards
_REMEMBERED_BOARDS = 400
_TIE_DIGITS = 9


class BoardsBot:
    """Goes by the estimated guesses to go or, given a `measure`, by its sum over the boards."""

    def __init__(self, start: Boards, measure: Measure | None, threads: int | None) -> None:
        self._measure, self._threads = measure, threads
        self._dictionary = start.dictionary
        self._letters = encode(start.boards[0]).letters
        self._merits = lru_cache(_REMEMBERED_BOARDS)(self._measure_board)

    def __call__(self, position: Boards) -> str:
        known = _known_answers(position)
        return known.pop() if len(known) == 1 else self._rank(position, 1)[0]

    def suggest(self, position: Boards, top: int) -> list[BoardsSuggestion]:
        ties = None if self._measure else rare_flags(self._dictionary)
        return self._describe(position, self._rank(position, top, loses_ties=ties))

    def familiar(self, position: Boards) -> BoardsSuggestion:
        """The best familiar guess, unless the game needs a known answer or a hit now."""
        words = self._rank(position, 1, avoided=rare_flags(self._dictionary))
        return self._describe(position, words)[0]

    def _describe(self, position: Boards, words: list[str]) -> list[BoardsSuggestion]:
        boards = open_boards(position)
        splits = [[describe(board, word) for word in words] for board in boards]
        hits = np.array(
            [self._chances(board)[numbers_of(self._dictionary, words)] for board in boards]
        )
        bits = np.array([[split.bits for split in board] for board in splits]).sum(axis=0)
        expected = _expected_guesses(boards, hits.sum(axis=0), bits)
        if (known := _known_answers(position)) and not self._measure:
            # To play a known answer first, and then any other word, is no worse than the reverse.
            expected[np.isin(words, [*known])] = self._hits_and_costs(boards)[1].min()
        return [
            BoardsSuggestion(
                guess=word,
                bits=float(bits[index]),
                groups=sum(board[index].groups for board in splits),
                largest=max(board[index].largest for board in splits),
                is_likely=bool(hits[:, index].any()),
                is_familiar=splits[0][index].is_familiar,
                finish_chance=float(1 - np.prod(1 - hits[:, index])),
                expected=float(expected[index]),
            )
            for index, word in enumerate(words)
        ]

    def _rank(
        self,
        position: Boards,
        top: int,
        loses_ties: Flags | None = None,
        avoided: Flags | None = None,
    ) -> list[str]:
        boards = open_boards(position)
        hits, costs = self._hits_and_costs(boards)
        # A known answer has to be played some time, so what it shows now comes free.
        is_known = np.zeros(len(hits))
        is_known[numbers_of(self._dictionary, _known_answers(position))] = 1
        # With no guess to spare, only a hit keeps the game alive.
        urgency = hits * (position.guesses_left <= len(boards))
        is_barred = (
            ~flags_of(self._dictionary.lexicon.guess_set, self._dictionary) * (hits == 0) * 1.0
        )
        crude = crude_flags(self._dictionary).astype(float)
        # The last key decides first.
        keys = (crude, -hits, loses_ties, costs, avoided, -urgency, -is_known, is_barred)
        order = np.lexsort([(key * 1.0).round(_TIE_DIGITS) for key in keys if key is not None])
        return [self._dictionary.words[number] for number in order[:top]]

    def _hits_and_costs(self, boards: list[Position]) -> tuple[Floats, Floats]:
        hits = np.sum([self._chances(board) for board in boards], axis=0)
        merits = np.sum([self._merits(board.candidates) for board in boards], axis=0)
        return hits, -merits if self._measure else _expected_guesses(boards, hits, merits)

    def _chances(self, board: Position) -> Floats:
        """For every word, the chance that it is this board's answer."""
        chances, probabilities = np.zeros(len(self._letters)), board.probabilities
        chances[numbers_of(self._dictionary, probabilities)] = list(probabilities.values())
        return chances

    def _measure_board(self, candidates: tuple[str, ...]) -> Floats:
        """The merit of every word as a guess on one board."""
        answers = self._letters[numbers_of(self._dictionary, candidates)]
        weights = np.array(self._dictionary.weights(candidates), np.int64)
        splits = measure_splits(self._letters, answers, weights, self._threads)
        return self._measure(splits) if self._measure else splits.bits


def _expected_guesses(boards: list[Position], hits: Floats, bits: Floats) -> Floats:
    """This guess, one for each board that it misses, and probes for what is still unknown.

    A probe serves all boards, so their mean counts. The first bits of doubt cost the most, since
    one probe clears several.
    """
    chances = np.array([chance for board in boards for chance in board.probabilities.values()])
    bits_left = (-(chances * np.log2(chances)).sum() - bits).round(_TIE_DIGITS).clip(min=0)
    expected: Floats = 1 + len(boards) - hits + _PROBE_RATE * np.sqrt(bits_left / len(boards))
    return expected


def _known_answers(position: Boards) -> set[str]:
    boards = open_boards(position)
    return {board.candidates[0] for board in boards if len(board.candidates) == 1}
