"""Reviewing a game whose colours come from a share or a picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scoredle.errors import Fault, ImageError, PatternError, ShareError, expect
from scoredle.game.position import Position
from scoredle.game.record import GameRecord, typed_rows
from scoredle.importers.shares import read_share
from scoredle.notices import Notice
from scoredle.phrases import plural, word_list
from scoredle.reviews.answers import calendar_answer, find_answer
from scoredle.reviews.counts import Review, Turn, review_record, start_of
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import is_win, score
from scoredle.words.calendar import Calendar
from scoredle.words.dictionary import Dictionary, or_default, with_played
from scoredle.words.puzzle_numbers import puzzle_day

_MOST_WORDS = 30


def as_clues(seen: Sequence[Clue]) -> list[str]:
    """A screenshot's rows, for a hint."""
    if not all(clue.guess for clue in seen):
        raise ImageError("This grid has no letters, and a hint needs the words too")
    return list(map(str, seen))


def share_on(dictionary: Dictionary, text: str) -> GameRecord:
    """The game in a pasted text. In another language, its number is not the NYT's."""
    if not dictionary.lexicon.language:
        return read_share(text, dictionary.length)
    return replace(read_share(text, dictionary.length, dictionary.lexicon.spelling), puzzle=None)


def review_share(
    text: str,
    guesses: Iterable[str] = (),
    answer: str | None = None,
    dictionary: Dictionary | None = None,
    *,
    mode: str | None = None,
    max_guesses: int | None = None,
    puzzle: int | None = None,
    calendar: Calendar | None = None,
) -> Review:
    """Review the game in a pasted text, whose mode, limit and number hold unless they are given.

    The words come from the share or from `guesses`, and are checked against the grid. With only an
    answer, from `answer` or the `calendar`, each turn lists the words that could have been played.
    Raises ShareError.
    """
    dictionary = or_default(dictionary)
    share = share_on(dictionary, expect(text, str, "text"))
    typed = GameRecord(typed_rows(guesses, dictionary.length), answer, puzzle, mode, max_guesses)
    return review_grid(typed, share, dictionary, calendar, needs_answer=True)


def review_grid(
    typed: GameRecord,
    grid: GameRecord,
    dictionary: Dictionary,
    calendar: Calendar | None,
    needs_answer: bool = False,
) -> Review:
    """Review a `grid`, with what its player `typed` beside it, which holds where both speak."""
    dictionary = with_played(dictionary, typed.words + grid.words)
    said = {name: value for name, value in vars(typed).items() if value is not None}
    record = replace(replace(grid, **said), rows=grid.rows)
    start, patterns = start_of(record, dictionary), grid.patterns
    if len(patterns) > start.max_guesses:
        raise ShareError(
            f"The grid has {len(patterns):,} rows, but a game has {start.max_guesses}: "
            "paste one share",
            setting="max_guesses",
        )
    day = None if record.puzzle is None else puzzle_day(record.puzzle)
    named = None if record.answer is None else dictionary.lookup(record.answer)
    answer, notices = find_answer([Clue("", one) for one in patterns], named, start, day, calendar)
    given = [dictionary.lookup(row.guess) for row in typed.rows]
    words = _played_words(grid, given, answer, dictionary)
    if not words and answer:
        return _review_colours(record, answer, start, notices)
    if not words:
        raise ShareError("The share has no words: add the guesses, or the answer", setting="answer")
    clues = tuple(map(Clue, words, patterns))
    if needs_answer and not (
        answer or is_win(patterns[-1]) or calendar_answer(dictionary, day, calendar)
    ):
        fitting = word_list(start.with_clues(clues).valid, _MOST_WORDS)
        raise ShareError(
            f"This game was not won, so name its answer. These words fit: {fitting}",
            setting="answer",
        )
    try:
        return review_record(replace(record, rows=clues), dictionary, calendar)
    except PatternError as error:
        raise ShareError(error.cause) from None


def _played_words(
    share: GameRecord, typed: list[str], answer: str | None, dictionary: Dictionary
) -> list[str]:
    rows = len(share.patterns)
    if not typed:
        return [dictionary.lookup(guess) for guess in share.guesses]
    if answer and len(typed) == rows - 1 and is_win(share.patterns[-1]):
        typed = [*typed, answer]
    if len(typed) != rows:
        given = plural(len(typed), "guess was", "guesses were")
        raise ShareError(f"The grid has {plural(rows, 'row')}, but {given} given")
    for row, (word, shared) in enumerate(zip(typed, share.guesses, strict=False), 1):
        if word != dictionary.lookup(shared):
            raise ShareError(
                f"Row {row} does not match: the share has {dictionary.capitals(shared)}"
            )
    return typed


def _review_colours(
    share: GameRecord, answer: str, start: Position, notices: list[Notice]
) -> Review:
    """Each turn lists the words that could have been played."""
    dictionary, likely = start.dictionary, set(start.likely)
    showing: dict[str, list[str]] = {pattern: [] for pattern in share.patterns}
    for word in sorted(start.valid, key=lambda word: word not in likely):  # common words first
        showing.get(score(word, answer), []).append(word)
    for row, pattern in enumerate(share.patterns, 1):
        if not showing[pattern]:
            word = dictionary.capitals(answer)
            raise ShareError(Fault.NO_WORD_SHOWS.of(row=row, given=pattern, answer=word))
    won = is_win(share.patterns[-1])
    return Review(
        answer=answer,
        won=won,
        over=won or len(share.patterns) == start.max_guesses,
        mode=start.mode,
        max_guesses=start.max_guesses,
        puzzle=share.puzzle,
        valid=start.valid_count,
        likely=len(likely),
        turns=tuple(Turn(None, row, could_be=tuple(showing[row])) for row in share.patterns),
        remarks=tuple(map(str, notices)),
        prior=dictionary.prior.name,
        prior_note=dictionary.prior.note,
        _end=start,
        _notices=tuple(notices),
    )
