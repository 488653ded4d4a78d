"""Saving, deleting, importing and exporting games."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO

from scoredle.actions.player import Player, Settings, pay_for_reading
from scoredle.errors import ScoredleError, UnknownGameError
from scoredle.files import FilePath
from scoredle.game.saved import PLAYING, SavedGame
from scoredle.notices import Kind, collecting, pass_on
from scoredle.phrases import listing, plural
from scoredle.questions import UNKNOWN, Doubt, ask
from scoredle.reviews.answers import is_a_day_off
from scoredle.reviews.counts import Review, notices_on, notices_on_unlisted
from scoredle.reviews.grades import GradedReview
from scoredle.solver.limits import Limits
from scoredle.storage import changes
from scoredle.training.game_grades import GameGrade, basis_of
from scoredle.words.calendar import Calendar
from scoredle.words.puzzle_numbers import puzzle_day

if TYPE_CHECKING:  # drills and groups are slow to load
    from scoredle.storage.documents import Documents

_WORK_PER_BYTE = 10_000  # of a log
_DOUBTS = Kind.NOT_WON, Kind.OTHER_ANSWER  # each has a question of its name


@dataclass(frozen=True)
class SeenGame:
    """A saved game as the player last saw it. Another device may have changed it since."""

    id: str
    guesses: tuple[str, ...]


@dataclass(frozen=True)
class Imported:
    """The games that were new, and those that were not. `text` also counts drills and groups."""

    added: int
    known: int
    text: str


def save(player: Player, review: Review, replaces: SeenGame | None = None) -> SavedGame:
    """Save a game as the NYT's puzzle of its number, perhaps as the correction of another."""
    doubts = [notice for notice in notices_on(review) if notice.kind in _DOUBTS]
    if not review.over:
        unfinished = "Only a finished game is saved, and this one stops short of its answer"
        raise ScoredleError(doubts[0] if doubts else unfinished)
    game, rows = changes.reported_game(review), player.archive
    # The review of a saved game no longer asks the calendar, so its doubt is raised now. A script
    # may go on with the notice, unless the day is plainly the wrong one.
    is_misdated = is_a_day_off([game.guesses[-1], *game.answers], game.day, player.calendar)
    for notice in doubts:
        if is_misdated or player.replies.get(notice.kind.name) != UNKNOWN:
            result = "win" if review.won else "loss"
            ask(player.replies, Doubt[notice.kind.name], notice=notice, result=result)
    for notice in notices_on_unlisted(review.position.dictionary, game.answers):
        if player.replies.get(Doubt.UNLISTED_ANSWER.name) != UNKNOWN:
            ask(player.replies, Doubt.UNLISTED_ANSWER, notice=notice)
    with rows.transaction():
        former = next(iter(rows.with_id(replaces.id) if replaces else ()), None)
        if former and former.guesses != game.guesses:  # or this very correction has arrived before
            _check_unchanged(former, replaces)
        saved = changes.record(rows, review, player.today, False, former)
        if saved is None and ask(player.replies, Doubt.DAY_TAKEN):
            saved = changes.record(rows, review, player.today, True, former)
    assert saved
    if isinstance(review, GradedReview):
        note_grade(player, saved, review)
    return saved


def note_grade(player: Player, saved: SavedGame, graded: GradedReview) -> None:
    """So that the statistics and the coach have it."""
    with collecting():  # the review has given the notices on its prior
        basis = basis_of(saved, player.dictionary(Settings.of(graded.position)))
    player.archive.note_grade(saved, basis, GameGrade.of(graded))


def saved_as(player: Player, review: Review) -> SavedGame | None:
    """The saved game that a review is of, if there is one."""
    day = None if review.puzzle is None else puzzle_day(review.puzzle)
    facts = day, tuple(turn.guess for turn in review.turns), (review.answer,), review.mode
    games = player.archive.reported_games(day, changes.kind_of(review)) if day else ()
    return next(
        (one for one in games if (one.day, one.guesses, one.answers, one.mode) == facts), None
    )


def can_save(review: Review) -> bool:
    with suppress(ScoredleError):
        return changes.reported_game(review).status != PLAYING
    return False


def delete(player: Player, game: str | SeenGame, restores: bool = False) -> SavedGame:
    """The game as it was seen, or that of an id or a day.

    With `restores`, the game that it was just saved over gets its day back.
    """
    with (rows := player.archive).transaction():
        if isinstance(game, SeenGame):
            if not (found := rows.with_id(game.id)):
                raise UnknownGameError("This game is not among the saved ones any more")
            _check_unchanged(found[0], game)
            if restores and (last := rows.last_deleted()) and last.successor == game.id:
                changes.undo(rows, last)
                return found[0]
            game = game.id
        return changes.delete(rows, game, player.today)


def undo_delete(player: Player, game_id: str | None = None) -> SavedGame:
    """Bring back the game that was deleted or saved over last."""
    with (rows := player.archive).transaction():
        if (last := rows.last_deleted()) is None or game_id not in (None, last.game.id):
            if game_id and (back := rows.with_id(game_id)):  # its reply was lost
                return back[0]
            raise UnknownGameError("Only the game that was deleted last can be brought back, once")
        changes.undo(rows, last)
    return last.game


def import_games(
    player: Player, source: FilePath | BinaryIO, overwrite: bool = False, keeps_words: bool = False
) -> Imported:
    """With `keeps_words`, `overwrite` corrects only the games that have the file's words."""
    reply, name = (player.replies.get(doubt.name) for doubt in (Doubt.LOG_MODE, Doubt.LOG_PLAYER))
    mode = None if reply == UNKNOWN else reply
    with collecting() as notices:
        games, documents = player.search(_read_games, source, mode, player.calendar, name)
    if reply is None and any(notice.kind is Kind.MAYBE_HARD for notice in notices):
        ask(player.replies, Doubt.LOG_MODE)
    pass_on(notices)
    player.archive.check_room(games)
    added, known = changes.add(player.archive, games, documents, overwrite, keeps_words)
    counts = {"game": added} | {kind[:-1]: len(some) for kind, some in documents.items()}
    named = listing([plural(n, noun) for noun, n in counts.items() if n] or ["0 games"])
    already = f"; {plural(known, 'was', 'were')} here already" if known else ""
    return Imported(added, known, f"Imported {named}{already}.")


def _read_games(
    source: FilePath | BinaryIO,
    mode: str | None,
    calendar: Calendar,
    name: str | None,
    limits: Limits,
) -> tuple[list[SavedGame], "Documents"]:
    from scoredle.storage.exchange import read_games  # the readers are slow to load

    pay_for_reading([source], _WORK_PER_BYTE, limits)
    return read_games(source, mode, calendar, name)


def _check_unchanged(saved: SavedGame, seen: SeenGame | None) -> None:
    if seen and saved.guesses != tuple(seen.guesses):
        raise ScoredleError("This game has changed on another device or tab, so it was left alone")
