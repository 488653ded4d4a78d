"""Reviewing a pasted share."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from scoredle.errors import ImageError, PatternError, ShareError, expect
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.phrases import plural, word_list
from scoredle.reviews.answers import Row, calendar_answer, find_answer
from scoredle.reviews.counting import Review, Turn, review
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win, read_pattern, score
from scoredle.shares.reading import Share, read_share
from scoredle.words.calendar import Calendar
from scoredle.words.dictionary import Dictionary, or_default, words_in
from scoredle.words.puzzle_numbers import puzzle_day, puzzle_number

_MOST_WORDS = 30


class Account(NamedTuple):
    """All that a player says of a game. A share supplies what is left open."""

    guesses: Iterable[str] = ()
    answer: str | None = None
    share: str | None = None
    puzzle: int | None = None
    mode: str | None = None
    max_guesses: int | None = None
    seen: tuple[Clue, ...] = ()  # in a screenshot


def as_clues(seen: Sequence[Clue]) -> list[str]:
    """A screenshot's rows, for a hint."""
    if not all(clue.guess for clue in seen):
        raise ImageError("This grid has no letters, and a hint needs the words too")
    return list(map(str, seen))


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
    share = read_share(expect(text, str, "text"), or_default(dictionary).length)
    share = share if puzzle is None else share._replace(puzzle=puzzle)
    account = Account(guesses, answer, mode=mode, max_guesses=max_guesses)
    return _review(share, account, dictionary, calendar)


def review_account(
    account: Account, dictionary: Dictionary, calendar: Calendar, undated_is_today: bool = False
) -> Review:
    """Review a game, whichever way the player gave it."""
    share = None if account.share is None else read_share(account.share, dictionary.length)
    if account.seen:
        words = tuple(clue.guess for clue in account.seen)
        patterns = tuple(read_pattern(clue.pattern, dictionary.length) for clue in account.seen)
        if share and share.patterns != patterns:
            raise ShareError("The picture and the share show different games")
        share = (share or Share(patterns, (), None, False, None))._replace(
            guesses=words * all(words)
        )
    today = puzzle_number(date.today()) if undated_is_today else None
    numbers = (account.puzzle, share.puzzle if share else None, today)
    puzzle = next((number for number in numbers if number is not None), None)
    if share:
        return _review(share._replace(puzzle=puzzle), account, dictionary, calendar)
    return review(
        account.guesses,
        account.answer,
        dictionary,
        mode=account.mode or Mode.NORMAL,
        max_guesses=DEFAULT_MAX_GUESSES if account.max_guesses is None else account.max_guesses,
        puzzle=puzzle,
        calendar=calendar,
    )


def _review(
    share: Share, account: Account, dictionary: Dictionary | None, calendar: Calendar | None
) -> Review:
    limit = share.max_guesses or DEFAULT_MAX_GUESSES
    start = Position(
        dictionary,
        mode=account.mode or (Mode.HARD if share.hard else Mode.NORMAL),
        max_guesses=limit if account.max_guesses is None else account.max_guesses,
    )
    if len(share.patterns) > start.max_guesses:
        raise ShareError(
            f"The grid has {len(share.patterns):,} rows, but a game has {start.max_guesses}: "
            "paste one share",
            setting="max_guesses",
        )
    dictionary, day = start.dictionary, None if share.puzzle is None else puzzle_day(share.puzzle)
    named = None if account.answer is None else dictionary.lookup(account.answer)
    typed = [dictionary.lookup(guess) for guess in words_in(account.guesses)]
    grid = [Row(None, pattern) for pattern in share.patterns]
    of_grid = find_answer(grid, named, start, day, calendar)
    words = _played_words(share, typed, of_grid.answer, dictionary)
    if not words and of_grid.answer:
        return _review_grid(share, of_grid.answer, start, of_grid.remark)
    if not words:
        raise ShareError("The share has no words: add the guesses, or the answer", setting="answer")
    clues = list(map(Clue, words, share.patterns))
    if not (
        account.seen
        or of_grid.answer
        or is_win(share.patterns[-1])
        or calendar_answer(dictionary, day, calendar)
    ):
        fitting = Position(dictionary, clues, max_guesses=start.max_guesses).valid
        raise ShareError(
            "This game was not won, so name its answer. "
            f"These words fit: {word_list(fitting, _MOST_WORDS)}",
            setting="answer",
        )
    try:
        return review(
            map(str, clues),
            named,
            dictionary,
            mode=start.mode,
            max_guesses=start.max_guesses,
            puzzle=share.puzzle,
            calendar=calendar,
        )
    except PatternError as error:
        raise ShareError(str(error)) from None


def _played_words(
    share: Share, typed: list[str], answer: str | None, dictionary: Dictionary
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


def _review_grid(share: Share, answer: str, start: Position, remark: str | None) -> Review:
    dictionary, likely = start.dictionary, set(start.likely)
    showing: dict[str, list[str]] = {pattern: [] for pattern in share.patterns}
    for word in sorted(start.valid, key=lambda word: word not in likely):  # common words first
        showing.get(score(word, answer), []).append(word)
    for row, pattern in enumerate(share.patterns, 1):
        if not showing[pattern]:
            raise ShareError(
                f"Row {row} does not match: no word shows {pattern} "
                f"against {dictionary.capitals(answer)}"
            )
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
        remarks=(remark,) if remark else (),
        prior=dictionary.prior.name,
        prior_note=dictionary.prior.note,
        _end=start,
    )
