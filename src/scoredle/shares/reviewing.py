"""Reviewing a pasted share."""

from collections.abc import Iterable
from typing import Any

from scoredle.errors import ShareError, expect
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.phrases import plural, word_list
from scoredle.reviews.counting import Review, Turn, review
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win, score
from scoredle.shares.reading import Share, read_share
from scoredle.words.dictionary import Dictionary, or_default, words_in

_MOST_WORDS = 30


def review_share(
    text: str,
    guesses: Iterable[str] = (),
    answer: str | None = None,
    dictionary: Dictionary | None = None,
    *,
    mode: str | None = None,
    max_guesses: int | None = None,
    puzzle: int | None = None,
) -> Review:
    """Review the game in a pasted text, whose mode, limit and number hold unless they are given.

    The words come from the share or from `guesses`, and are checked against the grid. With
    `answer` alone, each turn lists the words that could have been played. Raises ShareError.
    """
    dictionary = or_default(dictionary)
    share = read_share(expect(text, str, "text"), dictionary.length)
    share = share if puzzle is None else share._replace(puzzle=puzzle)
    start = Position(
        dictionary,
        mode=mode or (Mode.HARD if share.hard else Mode.NORMAL),
        max_guesses=(share.max_guesses or DEFAULT_MAX_GUESSES)
        if max_guesses is None
        else max_guesses,
    )
    if len(share.patterns) > start.max_guesses:
        raise ShareError(
            f"The grid has {len(share.patterns):,} rows, but a game has {start.max_guesses}: "
            "paste one share",
            setting="max_guesses",
        )
    answer = None if answer is None else dictionary.lookup(answer)
    words = _played_words(
        share, [dictionary.lookup(guess) for guess in words_in(guesses)], answer, dictionary
    )
    if not words and answer:
        return _review_grid(share, answer, start)
    if not words:
        raise ShareError("The share has no words: add the guesses, or the answer", setting="answer")
    answer = answer or _implied_answer(share, words, start)
    for row, (word, shown) in enumerate(zip(words, share.patterns, strict=True), 1):
        if (pattern := score(word, answer)) != shown:
            raise ShareError(
                f"Row {row} does not match: {dictionary.capitals(word)} shows {pattern} against "
                f"{dictionary.capitals(answer)}, but the grid has {shown}"
            )
    return review(
        words,
        answer,
        dictionary,
        mode=start.mode,
        max_guesses=start.max_guesses,
        puzzle=share.puzzle,
    )


def review_game(
    start: Position,
    guesses: Iterable[str],
    answer: str | None,
    share: str | None,
    puzzle: int | None,
    **overrides: Any,
) -> Review:
    """Review typed guesses by the rules of `start`, or a share by its own and the `overrides`."""
    if share is not None:
        return review_share(share, guesses, answer, start.dictionary, puzzle=puzzle, **overrides)
    rules: dict[str, Any] = {"mode": start.mode, "max_guesses": start.max_guesses}
    return review(guesses, answer, start.dictionary, puzzle=puzzle, **rules)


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


def _implied_answer(share: Share, words: list[str], start: Position) -> str:
    if is_win(share.patterns[-1]):
        return words[-1]
    clues = zip(words, share.patterns, strict=True)
    fitting = Position(start.dictionary, clues, max_guesses=start.max_guesses).valid
    raise ShareError(
        f"This game was not won, so name its answer. "
        f"These words fit: {word_list(fitting, _MOST_WORDS)}",
        setting="answer",
    )


def _review_grid(share: Share, answer: str, start: Position) -> Review:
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
        remarks=(),
        prior=dictionary.prior.name,
        prior_note=dictionary.prior.note,
        _end=start,
    )
