"""One board: the words that its clues leave."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeVar

from scoredle.errors import ContradictionError, Fault, PatternError, ScoredleError, expect
from scoredle.game.state import DEFAULT_MAX_GUESSES, ClueLike, State, check_unfinished
from scoredle.phrases import quoted
from scoredle.rules.clues import Clue, why_impossible
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import partition, read_pattern
from scoredle.words.dictionary import Dictionary, words_in
from scoredle.words.lexicon import Lexicon

Other = TypeVar("Other", bound=State)


class Position(State):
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
        super().__init__(dictionary, clues, mode, max_guesses)

    @property
    def boards(self) -> tuple["Position"]:
        return (self,)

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
        weights = self.dictionary.weights(words)
        total, pairs = sum(weights), zip(words, weights, strict=True)
        return {word: weight / total for word, weight in sorted(pairs, key=lambda pair: -pair[1])}

    @property
    def _likely_set(self) -> int:
        return self._valid_set & self.dictionary.lexicon.answer_set

    @property
    def _candidate_set(self) -> int:
        return self._likely_set or self._valid_set

    def _words(self, members: int) -> tuple[str, ...]:
        return tuple(self.dictionary.lexicon.index.words_in(members))

    def _clear(self) -> None:
        self._valid_set = self._legal_set = self.dictionary.lexicon.index.everything

    def _read_pattern(self, text: str) -> str:
        if text.count(",") and len(text) > 2 * self.dictionary.length:
            raise PatternError(
                f"{quoted(text)} is for several boards, but this game has one", setting="boards"
            )
        return read_pattern(text, self.dictionary.length)

    def _is_known_legal(self, word: str) -> bool:
        return is_legal(self, word)

    def _narrow(self, clue: Clue) -> None:
        self._valid_set &= self.dictionary.lexicon.index.fitting(clue)
        self._legal_set &= self.dictionary.lexicon.index.allowed(clue, self.mode)
        if not self._valid_set:
            reason = why_impossible(clue, self.dictionary.lexicon.spelling)
            if reason:
                raise PatternError(Fault.IMPOSSIBLE_CLUE.of(clue=clue, reason=reason))
            raise self._conflict()

    def _conflict(self) -> ContradictionError:
        rows = self._rows_at_odds()
        named = [Fault.ROW.of(row=row, clue=self.clues[row - 1]) for row in rows]
        together = " together" if len(rows) > 1 else ""
        return ContradictionError(Fault.NO_WORD_FITS.of(rows=named, together=together), rows)

    def _rows_at_odds(self) -> tuple[int, ...]:
        """Rows that leave no word, none of which can be dropped."""
        index = self.dictionary.lexicon.index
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


def unfinished(position: Other | None, other_kind: type[State] = Position) -> Other | Position:
    """The argument of a call that needs a guess to be left. None is the usual start."""
    if position is None:
        return Position()
    if not isinstance(position, other_kind):
        expect(position, Position, "position", ': write Position(clues=["crane=NNYNG"])')
    check_unfinished(position.clues, position.max_guesses)
    return position


@lru_cache(maxsize=128)  # a review asks several times, and players keep their openers
def groups_after(position: Position, guess: str) -> Mapping[str, Sequence[str]]:
    """The candidates by the pattern that a guess would show, the likeliest first."""
    return partition(guess, position.probabilities)


def key_of(position: Position, lexicon: Lexicon | None = None) -> str:
    """A text that equal positions share, on any machine, for values that are stored."""
    words = lexicon or position.dictionary.lexicon
    rules = words.fingerprint, position.mode, position.max_guesses
    return " ".join(map(str, (*rules, *position.clues)))


class WordSets(NamedTuple):
    """A position's words, as sets of its dictionary's index."""

    candidates: int
    legal: int
    guesses: int  # those that a bot may play


def word_sets(position: Position) -> WordSets:
    candidates, legal = position._candidate_set, position._legal_set
    return WordSets(candidates, legal, legal & (position.dictionary.lexicon.guess_set | candidates))


def rules_of(position: Position) -> tuple[object, ...]:
    """What all the positions of one game share."""
    return position.dictionary, position.mode, position.max_guesses


def weight_of(position: Position) -> int:
    """That of all the candidates."""
    if position.dictionary.prior.weights:
        return sum(position.dictionary.weights(position.candidates))
    return position._candidate_set.bit_count()


def is_bots_guess(position: Position, word: str) -> bool:
    return bool(
        word_sets(position).guesses >> position.dictionary.lexicon.index.number_of[word] & 1
    )


def is_legal(position: Position, word: str) -> bool:
    """Whether the mode allows a word of the dictionary as the next guess."""
    return bool(position._legal_set >> position.dictionary.lexicon.index.number_of[word] & 1)


def bot_guesses(position: Position) -> tuple[str, ...]:
    return position._words(word_sets(position).guesses)


def fixable_guesses(position: Position) -> tuple[str, ...]:
    """Those that a bot may play later too, whatever the colours."""
    if position.dictionary.lexicon.answers_must_fit:
        return position._words(position._legal_set & position.dictionary.lexicon.guess_set)
    return bot_guesses(position)


def read_opening(start: State, first: str | None, opening: Iterable[str] | None) -> list[str]:
    """The fixed first words of a call that takes one word, or an opening."""
    words = [] if opening is None else words_in(opening)
    if first is not None and words:
        raise ScoredleError("Choose only one of a first word and an opening", setting="opening")
    words = words if first is None else [first]
    if len(words) > start.guesses_left:
        raise ScoredleError("The opening has more words than the game has rows", setting="opening")
    return [*map(start.check_guess, words[:1]), *map(start.dictionary.lookup, words[1:])]
