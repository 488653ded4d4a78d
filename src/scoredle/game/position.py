"""What a player knows: the rules, the clues so far, and the words that they leave."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import combinations

from scoredle.errors import (
    ContradictionError,
    GameOverError,
    IllegalGuessError,
    PatternError,
    ScoredleError,
)
from scoredle.phrases import listing, plural
from scoredle.rules.clues import Clue, split_clue, why_impossible
from scoredle.rules.letters import Spelling
from scoredle.rules.modes import Mode, read_mode, why_illegal
from scoredle.rules.patterns import is_win, read_pattern
from scoredle.words.dictionary import Dictionary

DEFAULT_MAX_GUESSES = 6

ClueLike = str | tuple[str, str]


class Position:
    """A game seen without its answer. It never changes: `after` gives the next one.

    Clues are text (`"crane=NNYNG"`) or pairs. They are checked against the dictionary and each
    other, but not against the mode, so a game with an illegal move can still be analysed.
    """

    def __init__(
        self,
        dictionary: Dictionary | None = None,
        clues: Iterable[ClueLike] = (),
        *,
        mode: str = Mode.NORMAL,
        max_guesses: int = DEFAULT_MAX_GUESSES,
    ) -> None:
        self.dictionary = Dictionary.builtin() if dictionary is None else dictionary
        self.mode = read_mode(mode)
        self.max_guesses = check_max_guesses(max_guesses)
        self.clues: tuple[Clue, ...] = ()
        self._valid_set = self._legal_set = self.dictionary._index.everything
        for clue in [clues] if isinstance(clues, str) else clues:
            self._add(*(split_clue(clue) if isinstance(clue, str) else clue))

    def __repr__(self) -> str:
        clues = " ".join(map(str, self.clues)) or "start"
        return f"<Position {self.dictionary.name}, {self.mode}: {clues}>"

    def after(self, guess: str, pattern: str) -> "Position":
        """The position after one more clue."""
        following = copy(self)
        following._add(guess, pattern)
        return following

    def with_clues(self, clues: Iterable[ClueLike]) -> "Position":
        """The position with the same words and rules, after other clues."""
        return Position(self.dictionary, clues, mode=self.mode, max_guesses=self.max_guesses)

    @property
    def valid(self) -> tuple[str, ...]:
        """The dictionary words that fit every clue, sorted."""
        return self._words(self._valid_set)

    @property
    def likely(self) -> tuple[str, ...]:
        """The words of the answer list that fit every clue, sorted."""
        return self._words(self._likely_set)

    @property
    def valid_count(self) -> int:
        return self._valid_set.bit_count()

    @property
    def likely_count(self) -> int:
        return self._likely_set.bit_count()

    @property
    def legal(self) -> tuple[str, ...]:
        """The words that the mode allows as the next guess, sorted."""
        return self._words(self._legal_set)

    @property
    def widened(self) -> bool:
        """Whether no likely word fits, so that the bots plan for all valid ones."""
        return not self._likely_set

    @property
    def candidates(self) -> tuple[str, ...]:
        """The answers that the bots plan for: the likely words or, failing any, the valid ones."""
        return self._words(self._candidate_set)

    @property
    def probabilities(self) -> dict[str, float]:
        """Each candidate's chance of being the answer, the likeliest first."""
        words = self.candidates
        weights = self.dictionary._weights(words)
        total, pairs = sum(weights), zip(words, weights, strict=True)
        return {word: weight / total for word, weight in sorted(pairs, key=lambda pair: -pair[1])}

    @property
    def history(self) -> tuple["Position", ...]:
        """The start, and the position after each clue up to this one."""
        positions = [self.with_clues(())]
        for clue in self.clues:
            positions.append(positions[-1].after(*clue))
        return tuple(positions)

    @property
    def guesses_left(self) -> int:
        return self.max_guesses - len(self.clues)

    @property
    def won(self) -> bool:
        return is_won(self.clues)

    @property
    def over(self) -> bool:
        return self.won or self.guesses_left == 0

    def check_guess(self, guess: str) -> str:
        """`guess` as the dictionary spells it, if it may be played now.

        Raises GameOverError, WordError or IllegalGuessError otherwise.
        """
        check_unfinished(self.clues, self.max_guesses)
        word = self.dictionary.lookup(guess)
        check_legal(word, self.clues, self.mode, self.dictionary._spelling)
        return word

    @property
    def _likely_set(self) -> int:
        return self._valid_set & self.dictionary._answer_set

    @property
    def _candidate_set(self) -> int:
        return self._likely_set or self._valid_set

    def _words(self, members: int) -> tuple[str, ...]:
        return tuple(self.dictionary._index.words_in(members))

    def _read_clue(self, guess: str, pattern: str) -> Clue:
        return Clue(self.dictionary.lookup(guess), read_pattern(pattern, self.dictionary.length))

    def _add(self, guess: str, pattern: str) -> None:
        check_unfinished(self.clues, self.max_guesses)
        clue = self._read_clue(guess, pattern)
        self.clues += (clue,)
        self._valid_set &= self.dictionary._index.fitting(clue)
        self._legal_set &= self.dictionary._index.allowed(clue, self.mode)
        if not self._valid_set:
            reason = why_impossible(clue, self.dictionary._spelling)
            raise PatternError(f"{clue} is impossible: {reason}") if reason else self._conflict()

    def _conflict(self) -> ContradictionError:
        rows = self._rows_at_odds()
        named = listing(f"row {row} ({self.clues[row - 1]})" for row in rows)
        together = " together" if len(rows) > 1 else ""
        return ContradictionError(f"No word fits {named}{together}: check the colours", rows)

    def _rows_at_odds(self) -> tuple[int, ...]:
        """Rows that leave no word, none of which can be dropped."""
        index = self.dictionary._index
        fitting = {row: index.fitting(clue) for row, clue in enumerate(self.clues, 1)}

        def leave_nothing(rows: Iterable[int]) -> bool:
            words = index.everything
            for row in rows:
                words &= fitting[row]
            return not words

        for rows in (*combinations(fitting, 1), *combinations(fitting, 2)):
            if leave_nothing(rows):
                return rows
        needed = set(fitting)
        for row in fitting:
            if leave_nothing(needed - {row}):
                needed.remove(row)
        return tuple(sorted(needed))


def is_won(clues: Sequence[Clue]) -> bool:
    return bool(clues) and is_win(clues[-1].pattern)


def check_max_guesses(max_guesses: int) -> int:
    if max_guesses < 1:
        raise ScoredleError(f"A game needs at least 1 guess, not {max_guesses}")
    return max_guesses


def check_unfinished(clues: Sequence[Clue], max_guesses: int) -> None:
    if is_won(clues):
        raise GameOverError(f"The game is over: row {len(clues)} won it")
    if len(clues) >= max_guesses:
        allowed = plural(max_guesses, "guess", "guesses")
        raise GameOverError(f"The game is over: it allows {allowed} (see --max-guesses)")


def check_legal(word: str, clues: Sequence[Clue], mode: Mode, spelling: Spelling) -> None:
    if reason := why_illegal(word, clues, mode, spelling):
        raise IllegalGuessError(reason)
