"""Bringing in games from elsewhere: from a file, another device, or a deletion that is undone."""

import hashlib
from collections import Counter
from dataclasses import replace
from enum import Enum, auto

from scoredle.notices import Kind, notify
from scoredle.storage.queries import Games
from scoredle.storage.records import PLAYING, PRACTICE, SavedGame


class Merged(Enum):
    ADDED = auto()
    KNOWN = auto()
    DIFFERING = auto()  # it is here with the same words, but with another mode, answer or day
    CORRECTED = auto()
    KEPT_BOTH = auto()


def merge(
    rows: Games, game: SavedGame, overwrite: bool = False, keeps_words: bool = False
) -> Merged:
    """No game is dropped, or stored twice. With `overwrite`, a finished one replaces its rivals,
    though with `keeps_words` only those that have its guesses.

    A puzzle counts once, so of two games one is kept as practice: the unfinished one if there is
    one, and else the newcomer.
    """
    rivals = list(dict.fromkeys([*rows.select("id = ?", game.id), *rows.same_puzzle(game)]))
    if any(_facts(old) == _facts(game) or _begins(game, old) for old in rivals):
        return Merged.KNOWN
    copies = rows.select("id = ?", _as_practice(game).id)
    is_barred = keeps_words and any(old.guesses != game.guesses for old in rivals)
    if overwrite and rivals and game.status != PLAYING and not is_barred:
        for old in rivals + copies:
            rows.delete(old.id)
        rows.put(replace(game, id=rivals[0].id))
        return Merged.CORRECTED
    if copies:
        return Merged.KNOWN
    if any(old.guesses == game.guesses for old in rivals):
        return Merged.DIFFERING
    others = [old for old in rivals if not _begins(old, game)]
    if others and (game.status == PLAYING or any(old.status != PLAYING for old in others)):
        rows.put(_as_practice(game))
        return Merged.KEPT_BOTH
    for old in rivals:
        rows.delete(old.id)
    for kept in (*map(_as_practice, others), game):
        rows.put(kept)
    return Merged.KEPT_BOTH if others else Merged.ADDED


def report(merged: Counter[Merged]) -> tuple[int, int]:
    """Give notice of what was not plain, and count the new games and the known ones."""
    for outcome in (Merged.KEPT_BOTH, Merged.DIFFERING, Merged.CORRECTED):
        if merged[outcome]:
            notify(Kind[outcome.name], games=merged[outcome])
    added = merged[Merged.ADDED] + merged[Merged.KEPT_BOTH]
    return added, merged.total() - added


def _facts(game: SavedGame) -> tuple[object, ...]:
    return game.day, game.guesses, game.answers, str(game.mode), game.max_guesses


def _begins(game: SavedGame, longer: SavedGame) -> bool:
    return game.status == PLAYING and longer.guesses[: len(game.guesses)] == game.guesses


def _as_practice(game: SavedGame) -> SavedGame:
    """Its id follows from its words, so that it is known when it comes again."""
    words = repr((game.day, game.variant, game.guesses, game.answers)).encode()
    return replace(game, id=hashlib.sha256(words).hexdigest()[:24], kind=PRACTICE)
