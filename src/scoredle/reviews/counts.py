"""A game, row by row."""

from collections.abc import Iterable, Iterator
from dataclasses import field, replace
from datetime import date

from scoredle.errors import Fault, PatternError, ScoredleError
from scoredle.game.position import Position
from scoredle.game.record import GameRecord, typed_rows
from scoredle.game.saved import ELSEWHERE, NYT, SavedGame, past_puzzle
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.notices import Kind, Notice, notice
from scoredle.results import result
from scoredle.reviews.answers import find_answer, has_nyt_words
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import score
from scoredle.words.calendar import Calendar
from scoredle.words.dictionary import Dictionary, before_day, or_default, with_likely, with_played
from scoredle.words.familiar import like_words
from scoredle.words.history import LISTED_UNTIL
from scoredle.words.languages import LANGUAGES
from scoredle.words.puzzle_numbers import FIRST_PUZZLE, puzzle_day, puzzle_number

FEW_WORDS = 10
_MOST_ALIKE = 2


@result
class Turn:
    """One row. The counts are those after it; words are listed once few are left.

    In a grid without words, only `pattern` and `could_be`, the words that would show it, are known.
    `past_answer` is the last earlier day on which a guess that missed was the NYT's answer.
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
    past_answer: date | None = None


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
    _notices: tuple[Notice, ...] = field(default=(), repr=False, compare=False)  # as `remarks`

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
    dictionary = or_default(dictionary)
    record = GameRecord(typed_rows(guesses, dictionary.length), answer, puzzle, mode, max_guesses)
    return review_record(record, dictionary, calendar)


def review_saved(game: SavedGame, dictionary: Dictionary) -> Review:
    """A finished game on one board, with the prior as it stood before its day."""
    puzzle = past_puzzle(game)
    puzzle = puzzle_number(max(game.day, FIRST_PUZZLE)) if puzzle is None else puzzle
    rows = tuple(Clue(guess, "") for guess in game.guesses)
    record = GameRecord(rows, game.answers[0], puzzle, game.mode, game.max_guesses)
    found = review_record(record, dictionary, None)
    return found if game.kind in (NYT, ELSEWHERE) else replace(found, puzzle=None)


def notices_on(review: Review) -> tuple[Notice, ...]:
    """Its remarks, as data."""
    return review._notices


def shown_number(review: Review) -> int | None:
    """In another language, the NYT's number only stands for the day."""
    return None if review.position.dictionary.lexicon.language else review.puzzle


def with_notice(review: Review, notice: Notice) -> Review:
    notices = (*review._notices, notice)
    return replace(review, remarks=tuple(map(str, notices)), _notices=notices)


def start_of(record: GameRecord, dictionary: Dictionary) -> Position:
    """The usual rules hold where the record names none."""
    limit = DEFAULT_MAX_GUESSES if record.max_guesses is None else record.max_guesses
    mode = Mode.NORMAL if record.mode is None else record.mode
    return Position(dictionary, mode=mode, max_guesses=limit)


def review_record(record: GameRecord, dictionary: Dictionary, calendar: Calendar | None) -> Review:
    """Review a game of which every row has its word."""
    dictionary = with_played(dictionary, record.words)
    start, puzzle = start_of(record, dictionary), record.puzzle
    mode, max_guesses = start.mode, start.max_guesses
    rows = [Clue(dictionary.lookup(guess), pattern) for guess, pattern in record.rows]
    if not rows:
        raise ScoredleError("Give the guesses to review, as in: slant chore sushi")
    day = None if puzzle is None else puzzle_day(puzzle)
    named = None if record.answer is None else dictionary.lookup(record.answer)
    answer, notices = find_answer(rows, named, start, day, calendar)
    clues = [_clue(number, row, answer, dictionary) for number, row in enumerate(rows, 1)]

    before = before_day(dictionary, day, answer)
    possible = [answer] if answer else Position(before, clues, max_guesses=max_guesses).candidates
    end = Position(with_likely(before, possible), clues, mode=mode, max_guesses=max_guesses)
    start, *later = end.history
    notices += _notices_on_words(before, end, answer, day)
    counted = Review(
        answer=answer,
        won=end.won,
        over=end.over,
        mode=start.mode,
        max_guesses=max_guesses,
        puzzle=puzzle,
        valid=start.valid_count,
        likely=start.likely_count,
        turns=tuple(map(_turn, later)),
        remarks=tuple(map(str, notices)),
        prior=before.prior.name,
        prior_note=before.prior.note,
        _end=end,
        _notices=tuple(notices),
    )
    return with_past_answers(counted, calendar, day) if calendar else counted


def with_past_answers(review: Review, calendar: Calendar, day: date | None) -> Review:
    """Today's answer is never given away."""
    if not has_nyt_words(review.position.dictionary):
        return review
    end = min(day or date.max, calendar.today)
    days = {word: when for when, word in calendar.items() if when < end and word != review.answer}
    turns = (replace(turn, past_answer=days.get(turn.guess or "")) for turn in review.turns)
    return replace(review, turns=tuple(turns))


def _clue(number: int, row: Clue, answer: str | None, dictionary: Dictionary) -> Clue:
    guess, capitals = row.guess, dictionary.capitals
    pattern = score(guess, answer) if answer else row.pattern
    if not pattern:
        raise ScoredleError(
            f"Give the colours of {capitals(guess)} too, or name the answer", setting="answer"
        )
    if answer and row.pattern not in ("", pattern):
        words = {"guess": capitals(guess), "answer": capitals(answer)}
        raise PatternError(
            Fault.OTHER_COLOURS.of(row=number, shown=pattern, given=row.pattern, **words)
        )
    return Clue(guess, pattern)


def _notices_on_words(
    before: Dictionary, end: Position, answer: str | None, day: date | None
) -> Iterator[Notice]:
    """Where the likely words and their weights may not be those that the player faced."""
    likely, word = len(before.answers), before.capitals(answer or "")
    yield from notices_on_unlisted(before, [*(clue.guess for clue in end.clues), answer or ""])
    if answer and answer not in before.answers:
        yield notice(Kind.ANSWER_ADDED, word=word, likely=likely)
    elif end.dictionary is not before:
        yield notice(Kind.WORDS_ADDED, likely=likely)
    if (history := before.lexicon.history) is None:
        return
    if history.knows_later_answers:
        yield notice(Kind.UNDATED_PRIOR, day=LISTED_UNTIL)
    if day is None and answer and (used := history.last_use(answer)):
        yield notice(Kind.COUNTS_AS_USED, word=word, day=used)


def notices_on_unlisted(dictionary: Dictionary, played: Iterable[str]) -> Iterator[Notice]:
    for word in filter(dictionary.lexicon.unlisted.__contains__, dict.fromkeys(played)):
        like = list(map(dictionary.capitals, like_words(dictionary, word)[:_MOST_ALIKE]))
        kind = Kind.MISTYPED if like else Kind.UNLISTED
        language = LANGUAGES[dictionary.lexicon.base_name].title
        yield notice(kind, word=dictionary.capitals(word), language=language, like=like)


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
        illegal=why_illegal(guess, earlier, after.mode, after.dictionary.lexicon.spelling),
    )
