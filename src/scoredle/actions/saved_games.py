"""Saving, deleting, importing and exporting games."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO

from scoredle.actions.player import Player, pay_for_reading
from scoredle.errors import ScoredleError, UnknownGameError
from scoredle.files import FilePath
from scoredle.game.saved import SavedGame
from scoredle.notices import Kind, collecting, pass_on
from scoredle.questions import UNKNOWN, Doubt, ask
from scoredle.reviews.counts import Review, notices_on
from scoredle.solver.limits import Limits
from scoredle.storage import changes
from scoredle.words.calendar import Calendar

if TYPE_CHECKING:  # drills and groups are slow to load
    from scoredle.storage.documents import Documents

_WORK_PER_BYTE = 10_000  # of a log
_DOUBTS = {Kind.NOT_WON: Doubt.NOT_WON, Kind.OTHER_ANSWER: Doubt.OTHER_ANSWER}


@dataclass(frozen=True)
class SeenGame:
    """A saved game as the player last saw it. Another device may have changed it since."""

    id: str
    guesses: tuple[str, ...]


def save(player: Player, review: Review, replaces: SeenGame | None = None) -> SavedGame:
    """Save a game as the NYT's puzzle of its number, perhaps as the correction of another."""
    doubts = [notice for notice in notices_on(review) if notice.kind in _DOUBTS]
    if not review.over:
        unfinished = "Only a finished game is saved, and this one stops short of its answer"
        raise ScoredleError(doubts[0] if doubts else unfinished)
    game, rows = changes.nyt_game(review), player.archive
    # The review of a saved game no longer asks the calendar, so its doubt is raised now.
    for notice in doubts:
        result = "win" if review.won else "loss"
        ask(player.replies, _DOUBTS[notice.kind], notice=notice, result=result)
    with rows.transaction():
        for old in rows.with_id(replaces.id) if replaces else ():
            if old.guesses != game.guesses:  # or this very correction has arrived before
                _check_unchanged(old, replaces)
            rows.delete(old.id)
        overwrite, game_id = False, replaces.id if replaces else ""
        while not (saved := changes.record(rows, review, player.today, overwrite, game_id)):
            overwrite = bool(ask(player.replies, Doubt.DAY_TAKEN))
    return saved


def delete(player: Player, game: str | SeenGame) -> SavedGame:
    """The game as it was seen, or that of an id or a day."""
    with (rows := player.archive).transaction():
        if isinstance(game, SeenGame):
            if not (found := rows.with_id(game.id)):
                raise UnknownGameError("This game is not among the saved ones any more")
            _check_unchanged(found[0], game)
            game = game.id
        return changes.delete(rows, game, player.today)


def undo_delete(player: Player, game_id: str | None = None) -> SavedGame:
    """Bring back the game that was deleted last."""
    with (rows := player.archive).transaction():
        if (game := rows.last_deleted()) is None or game_id not in (None, game.id):
            if game_id and (back := rows.with_id(game_id)):  # its reply was lost
                return back[0]
            raise UnknownGameError("Only the game that was deleted last can be brought back, once")
        changes.add(rows, [game])
        rows.forget_deleted()
    return game


def import_games(
    player: Player, source: FilePath | BinaryIO, overwrite: bool = False, keeps_words: bool = False
) -> tuple[int, int]:
    """Gives the new games and the known ones.

    With `keeps_words`, `overwrite` corrects only the games that have the file's words.
    """
    reply, name = (player.replies.get(doubt.name) for doubt in (Doubt.LOG_MODE, Doubt.LOG_PLAYER))
    mode = None if reply == UNKNOWN else reply
    with collecting() as notices:
        games, documents = player.search(_read_games, source, mode, player.calendar, name)
    if reply is None and any(notice.kind is Kind.MAYBE_HARD for notice in notices):
        ask(player.replies, Doubt.LOG_MODE)
    pass_on(notices)
    player.archive.check_room(games)
    return changes.add(player.archive, games, documents, overwrite, keeps_words)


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
