"""A game, row by row."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from datetime import date

from scoredle.errors import PatternError, ScoredleError
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.phrases import plural
from scoredle.results import result
from scoredle.reviews.answers import Row, find_answer
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import read_pattern, score
from scoredle.words.calendar import Calendar
from scoredle.words.dictionary import (
    Dictionary,
    before_day,
    history_of,
    spelling_of,
    with_likely,
    words_in,
)
from scoredle.words.history import LISTED_UNTIL
from scoredle.words.puzzle_numbers import puzzle_day

FEW_WORDS = 10


@result
class Turn:
    """One row. The counts are those after it; words are listed once few are left.

    In a grid without words, only `pattern` and `could_be`, the words that would show it, are known.
    """

    guess: str | None
    pattern: str
    valid: int | None = None
    likely: int | None = None
    valid_words: tuple[str, ...] | None = None
    likely_words: tuple[str, ...] | None = None
    probabilities: dict[str, float] | None = None  # of the likely words
    illegal: str | None = None
    could_be: tuple[str, ...] | None = None


@result
class Review:
    """A whole game. The counts are those before the first guess.

    `answer` is None for a game that was given by its colours and not won.
    """

    answer: str | None
    won: bool
    over: bool
    mode: Mode
    max_guesses: int
    puzzle: int | None
    valid: int
    likely: int
    turns: tuple[Turn, ...]
    remarks: tuple[str, ...]
    prior: str
    prior_note: str
    _end: Position = field(repr=False, compare=False)

    @property
    def position(self) -> Position:
        """Where the game ended; for a grid without words, where it began."""
        return self._end

    @property
    def has_words(self) -> bool:
        return bool(self._end.clues)


def review(
    guesses: Iterable[str],
    answer: str | None = None,
    dictionary: Dictionary | None = None,
    *,
    mode: str = Mode.NORMAL,
    max_guesses: int = DEFAULT_MAX_GUESSES,
    puzzle: int | None = None,
    calendar: Calendar | None = None,
) -> Review:
    """Review a game, finished or not. Without `answer`, the last guess is the answer.

    Guesses may be clues, such as "crane=NNYNG", and then no answer is needed. With the number of
    the NYT's `puzzle`, a `calendar` supplies the answer, and the prior `history` is taken as it
    stood before that day.
    """
    start = Position(dictionary, mode=mode, max_guesses=max_guesses)
    typed = map(_as_text, guesses) if isinstance(guesses, list | tuple) else guesses
    rows = [_read_row(text, start.dictionary) for text in words_in(typed)]
    if not rows:
        raise ScoredleError("Give the guesses to review, as in: slant chore sushi")
    day = None if puzzle is None else puzzle_day(puzzle)
    named = None if answer is None else start.dictionary.lookup(answer)
    answer, remark = find_answer(rows, named, start, day, calendar)
    clues = [_clue(number, row, answer, start.dictionary) for number, row in enumerate(rows, 1)]

    before = before_day(start.dictionary, day, answer)
    possible = [answer] if answer else Position(before, clues, max_guesses=max_guesses).candidates
    end = Position(with_likely(before, possible), clues, mode=mode, max_guesses=max_guesses)
    start, *later = end.history
    return Review(
        answer=answer,
        won=end.won,
        over=end.over,
        mode=start.mode,
        max_guesses=max_guesses,
        puzzle=puzzle,
        valid=start.valid_count,
        likely=start.likely_count,
        turns=tuple(map(_turn, later)),
        remarks=(*filter(None, [remark]), *_remarks_on_words(before, end, answer, day)),
        prior=before.prior.name,
        prior_note=before.prior.note,
        _end=end,
    )


def _as_text(guess: str | Clue) -> str:
    return str(guess) if isinstance(guess, Clue) else guess


def _read_row(text: str, dictionary: Dictionary) -> Row:
    guess, equals, colours = text.partition("=")
    pattern = read_pattern(colours, dictionary.length) if equals else None
    return Row(dictionary.lookup(guess), pattern)


def _clue(number: int, row: Row, answer: str | None, dictionary: Dictionary) -> Clue:
    guess, capitals = row.guess or "", dictionary.capitals
    pattern = score(guess, answer) if answer else row.pattern
    if pattern is None:
        raise ScoredleError(
            f"Give the colours of {capitals(guess)} too, or name the answer", setting="answer"
        )
    if answer and row.pattern not in (None, pattern):
        raise PatternError(
            f"Row {number} does not match: {capitals(guess)} shows {pattern} against "
            f"{capitals(answer)}, not {row.pattern}"
        )
    return Clue(guess, pattern)


def _remarks_on_words(
    before: Dictionary, end: Position, answer: str | None, day: date | None
) -> Iterator[str]:
    """Where the likely words and their weights may not be those that the player faced."""
    likely = plural(len(before.answers), "likely word")
    if answer and answer not in before.answers:
        yield (
            f"{before.capitals(answer)} is not among the {likely}, so it was added for this review."
        )
    elif end.dictionary is not before:
        yield f"None of the {likely} fits, so those that do were added for this review."
    if (history := history_of(before)) is None:
        return
    if history.knows_later_answers:
        yield (
            f"The prior has no dates up to {LISTED_UNTIL}: it marks down later answers too, "
            "which favours this game's. For a game this old, the flat prior is fairer."
        )
    if day is None and answer and (used := history.last_use(answer)):
        yield (
            f"{before.capitals(answer)} counts as used, on {used}. "
            "If this game was that day's, give its date."
        )


def _turn(after: Position) -> Turn:
    *earlier, (guess, pattern) = after.clues
    return Turn(
        guess=guess,
        pattern=pattern,
        valid=after.valid_count,
        likely=after.likely_count,
        valid_words=after.valid if after.valid_count <= FEW_WORDS else None,
        likely_words=after.likely if after.likely_count <= FEW_WORDS else None,
        probabilities=after.probabilities if after.likely_count <= FEW_WORDS else None,
        illegal=why_illegal(guess, earlier, after.mode, spelling_of(after.dictionary)),
    )
