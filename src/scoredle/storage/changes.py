"""Changing the saved games: recording a review, deleting, and bringing in games from elsewhere."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from enum import Enum, auto
from typing import TYPE_CHECKING

from scoredle.errors import ScoredleError, UnknownGameError
from scoredle.game.saved import NYT, PLAYING, PRACTICE, SavedGame, status_of
from scoredle.game.variants import CLASSIC
from scoredle.notices import Kind, notify
from scoredle.phrases import listing, quoted
from scoredle.reviews.counts import Review
from scoredle.rules.letters import USUAL_LENGTH
from scoredle.storage.repository import OWNER, Repository
from scoredle.words.puzzle_numbers import puzzle_day, puzzle_number

if TYPE_CHECKING:  # drills and groups are slow to load
    from scoredle.storage.documents import Documents

_BATCH = 200  # games


class Merged(Enum):
    ADDED = auto()
    KNOWN = auto()
    DIFFERING = auto()  # it is here with the same words, but with another mode, answer or day
    CORRECTED = auto()
    KEPT_BOTH = auto()


def nyt_game(review: Review) -> SavedGame:
    """A reviewed game as the NYT puzzle of its number."""
    if not review.has_words:
        raise ScoredleError("A grid alone cannot be saved: give its guesses too")
    if review.answer is None:
        raise ScoredleError("To be saved, a game needs its answer", setting="answer")
    if review.puzzle is None:
        raise ScoredleError("To be saved, a game needs its puzzle's number")
    if review.puzzle > puzzle_number(date.today()) + 1:  # somewhere it is tomorrow already
        raise ScoredleError(
            f"Puzzle {review.puzzle:,} is still to come, on {puzzle_day(review.puzzle)}"
        )
    end = review.position
    if end.dictionary.length != USUAL_LENGTH:
        raise ScoredleError(f"Only the NYT's games are recorded, which have {USUAL_LENGTH} letters")
    return SavedGame(
        day=puzzle_day(review.puzzle),
        kind=NYT,
        variant=CLASSIC,
        words=end.dictionary.name,
        length=end.dictionary.length,
        mode=review.mode,
        max_guesses=review.max_guesses,
        prior=review.prior,
        answers=(review.answer,),
        guesses=tuple(clue.guess for clue in end.clues),
        status=status_of(review.won, review.over),
    )


def record(
    rows: Repository, review: Review, today: date, overwrite: bool, game_id: str = ""
) -> SavedGame | None:
    """Gives None, and changes nothing, if the review's day has another finished game."""
    from scoredle.reviews.grades import GradedReview  # most commands grade nothing

    saved = nyt_game(review)
    saved = replace(saved, id=game_id or saved.id)
    with rows.transaction():
        for old in rows.same_puzzle(saved):
            if (old.guesses, old.answers) == (saved.guesses, saved.answers):
                same = replace(saved, id=old.id, loss=old.loss, luck=old.luck)
                saved = (
                    same if same == old else replace(saved, id=old.id)
                )  # a grade is for its rules
            elif overwrite:
                rows.set_aside(old, today)  # the day may have been the wrong one
            elif old.status == PLAYING:
                rows.delete(old.id)
            else:
                return None
        if isinstance(review, GradedReview):
            saved = replace(saved, loss=review.loss, luck=review.luck)
        rows.put(saved)
    return saved


def delete(rows: Repository, name: str, today: date) -> SavedGame:
    """Set aside the game with this id, or the only one of this day."""
    with rows.transaction():
        found = rows.with_id(name) or rows.on_day(name)
        if not found:
            raise UnknownGameError(f"No saved game has the day or the id {quoted(name)}")
        if found[1:]:
            choices = (f"{one.id} ({one.kind}: {' '.join(one.guesses[:3])})" for one in found)
            raise ScoredleError(f"{name} has several games: choose {listing(choices, 'or')}")
        rows.set_aside(found[0], today)
    return found[0]


def add(
    rows: Repository,
    games: Sequence[SavedGame],
    documents: "Documents | None" = None,
    overwrite: bool = False,
    keeps_words: bool = False,
) -> tuple[int, int]:
    """Merge games from a file or another device. Gives the new ones and the known ones."""
    from scoredle.storage.documents import add_documents

    # A visitor's games are committed in batches, so that an import does not block other players.
    merged, step = Counter[Merged](), _BATCH if rows.player != OWNER else len(games) + 1
    for start in range(0, len(games) or 1, step):
        with rows.transaction():
            if documents and not start:
                add_documents(rows, documents)
            for game in games[start : start + step]:
                merged[merge(rows, game, overwrite, keeps_words)] += 1
    return _report(merged)


def merge(
    rows: Repository, game: SavedGame, overwrite: bool = False, keeps_words: bool = False
) -> Merged:
    """No game is dropped, or stored twice. With `overwrite`, a finished one replaces its rivals,
    though with `keeps_words` only those that have its guesses.

    A puzzle counts once, so of two games one is kept as practice: the unfinished one if there is
    one, and else the newcomer.
    """
    rivals = list(dict.fromkeys([*rows.with_id(game.id), *rows.same_puzzle(game)]))
    if any(_facts(old) == _facts(game) or _begins(game, old) for old in rivals):
        return Merged.KNOWN
    copies = rows.with_id(_as_practice(game).id)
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


def _report(merged: Counter[Merged]) -> tuple[int, int]:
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
