"""Changing the saved games: recording a review, deleting, and bringing in games from elsewhere."""

import hashlib
import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from enum import Enum, auto
from typing import TYPE_CHECKING

from scoredle.errors import ScoredleError, UnknownGameError
from scoredle.game.saved import ELSEWHERE, NYT, PLAYING, PRACTICE, SavedGame, status_of
from scoredle.game.variants import CLASSIC, VARIANTS
from scoredle.notices import Kind, notify
from scoredle.phrases import listing, quoted
from scoredle.reviews.counts import Review
from scoredle.rules.letters import USUAL_LENGTH
from scoredle.storage.repository import OWNER, Deletion, Repository
from scoredle.words.puzzle_numbers import puzzle_day, puzzle_number

if TYPE_CHECKING:  # drills and groups are slow to load
    from scoredle.storage.documents import Documents

_BATCH = 200  # games
_MOST_ROWS = 40  # that a copy is taken to have gained


class Merged(Enum):
    ADDED = auto()
    KNOWN = auto()
    DIFFERING = auto()  # it is here with the same words, but with another mode, answer or day
    CORRECTED = auto()
    KEPT_BOTH = auto()


def kind_of(review: Review) -> str:
    return ELSEWHERE if review.position.dictionary.lexicon.language else NYT


def reported_game(review: Review) -> SavedGame:
    """A reviewed game as the NYT puzzle of its number, or as that day's in its own language."""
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
        kind=kind_of(review),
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
    rows: Repository, review: Review, today: date, overwrite: bool, former: SavedGame | None = None
) -> SavedGame | None:
    """Gives None, and changes nothing, if the review's day has another finished game.

    The review may correct a `former` game, which it then replaces.
    """
    from scoredle.reviews.grades import GradedReview  # most commands grade nothing
    from scoredle.training.game_grades import GameGrade, basis_of

    saved = reported_game(review)
    saved = replace(saved, id=former.id) if former else saved
    with rows.transaction():
        for old in rows.same_puzzle(saved):
            if old == former:
                continue
            if (old.guesses, old.answers) == (saved.guesses, saved.answers):
                same = replace(saved, id=old.id, loss=old.loss, luck=old.luck)
                # A grade holds only for its rules.
                saved = same if same == old else replace(saved, id=old.id)
            elif overwrite or old.status == PLAYING:
                rows.set_aside(Deletion(old, saved.id, former), today)  # the day may be wrong
            else:
                return None
        if isinstance(review, GradedReview):
            saved = replace(saved, loss=review.loss, luck=review.luck)
        if former:
            rows.delete(former.id)
        rows.put(saved)
        if isinstance(review, GradedReview):
            basis = basis_of(saved, review.position.dictionary)
            rows.keep_grade(saved.id, basis, json.dumps(GameGrade.of(review)))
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
        rows.set_aside(Deletion(found[0]), today)
    return found[0]


def undo(rows: Repository, deletion: Deletion) -> None:
    """Put all back as it was before a game was deleted or saved over.

    A successor that has since moved to another day is in nobody's way, and stays.
    """
    with rows.transaction():
        back = [deletion.game]
        for rival in rows.same_puzzle(deletion.game):
            if rival.id == deletion.successor:
                rows.delete(rival.id)
                back += filter(None, [deletion.former])
        add(rows, back)
        rows.forget_deleted()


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
    settled = {_puzzle(game) for game in games if game.kind != PRACTICE and game.status != PLAYING}
    games = sorted(games, key=lambda game: not _is_copy(game))  # they may free a puzzle's place
    for start in range(0, len(games) or 1, step):
        with rows.transaction():
            if documents and not start:
                add_documents(rows, documents)
            for game in games[start : start + step]:
                merged[merge(rows, game, overwrite, keeps_words, settled)] += 1
    return _report(merged)


def merge(
    rows: Repository,
    game: SavedGame,
    overwrite: bool = False,
    keeps_words: bool = False,
    settled: Collection[object] = (),
) -> Merged:
    """No game is dropped, or stored twice. With `overwrite`, a finished one replaces its rivals,
    though with `keeps_words` only those that have its guesses.

    A puzzle counts once, so of two games one is kept as a copy, for practice: the unfinished one
    if there is one, and else the newcomer. But where the newcomer's home has made that choice for
    a puzzle that is `settled`, it holds here too, so that both places come to agree.
    """
    rivals = list(dict.fromkeys([*rows.with_id(game.id), *rows.same_puzzle(game)]))
    twins = [old for old in dict.fromkeys(rivals + rows.akin(game)) if _are_twins(old, game)]
    if any(len(old.guesses) > len(game.guesses) for old in twins):
        return Merged.KNOWN
    same = next((old for old in twins if _facts(old) == _facts(game) or _begins(game, old)), None)
    is_barred = keeps_words and any(old.guesses != game.guesses for old in rivals)
    if overwrite and rivals and same not in rivals and game.status != PLAYING and not is_barred:
        _replace_games(rows, rivals + twins, [replace(game, id=rivals[0].id)])
        return Merged.CORRECTED
    if not same and any(old.guesses == game.guesses for old in rivals + twins):
        return Merged.DIFFERING

    others = [old for old in rivals if old not in twins]
    counting = next((old for old in twins if old.kind != PRACTICE), None)
    ousted: list[SavedGame] = []
    if counting:
        gives_way = game.kind == PRACTICE and _puzzle(counting) in settled
        place = game if gives_way else counting
    elif others and (game.status == PLAYING or any(old.status != PLAYING for old in others)):
        place = twins[0] if twins else _as_copy(game)
    elif twins and game.kind == PRACTICE:
        place = twins[0]
    else:
        place, ousted = game, others
    kept = replace(same or game, id=place.id, kind=place.kind)
    if twins != [kept]:
        _replace_games(rows, twins + ousted, [*map(_as_copy, ousted), kept])
    return Merged.KNOWN if same else Merged.KEPT_BOTH if others and not twins else Merged.ADDED


def _replace_games(rows: Repository, old: list[SavedGame], new: list[SavedGame]) -> None:
    for game in old:
        rows.delete(game.id)
    for game in new:
        rows.put(game)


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


def _puzzle(game: SavedGame) -> tuple[object, ...]:
    return game.kind, game.day, game.variant, game.answers


def _are_twins(one: SavedGame, other: SavedGame) -> bool:
    """Whether both are the same game, perhaps at different stages.

    Their words alone do not say so, since practice may be played twice alike.
    """
    is_alike = one.guesses == other.guesses or _begins(one, other) or _begins(other, one)
    is_alike &= one.answers == other.answers or not (one.answers and other.answers)
    is_one_puzzle = one.kind == other.kind != PRACTICE and (
        one.kind == NYT or one.words == other.words
    )
    return is_alike and (one.id == other.id or is_one_puzzle or _is_copy(one) or _is_copy(other))


def _as_copy(game: SavedGame) -> SavedGame:
    return replace(game, id=_copy_id(game, len(game.guesses)), kind=PRACTICE)


def _is_copy(game: SavedGame) -> bool:
    """It may have been played on since it became one."""
    rows = range(len(game.guesses), 0, -1)[:_MOST_ROWS]
    return game.kind == PRACTICE and any(game.id == _copy_id(game, row) for row in rows)


def _copy_id(game: SavedGame, rows: int) -> str:
    """It follows from the words, so every place gives a copy the same one."""
    answers = () if VARIANTS[game.variant].adversary else game.answers  # known only at the end
    words = repr((game.day, game.variant, game.guesses[:rows], answers)).encode()
    return hashlib.sha256(words).hexdigest()[:24]
