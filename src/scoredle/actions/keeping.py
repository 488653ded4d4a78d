"""Keeping games, and learning from many: saving, importing and the coach."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, BinaryIO

import scoredle
from scoredle.actions.outcomes import action
from scoredle.actions.player import Player, Settings
from scoredle.errors import ScoredleError, UnknownGameError
from scoredle.files import FilePath
from scoredle.notices import Kind, collecting, notify, pass_on
from scoredle.reviews.counting import Review
from scoredle.solver.limits import Effort, Limits
from scoredle.storage.archive import one_game, record_in
from scoredle.storage.merging import merge, report
from scoredle.storage.records import SavedGame, nyt_game
from scoredle.words.calendar import Calendar

if TYPE_CHECKING:  # drills and groups are slow to load
    from scoredle.storage.documents import Documents

_BRIEF_LOG = 200_000  # bytes, which are read in a second or two
_IMPORTED_AT_ONCE = 200  # where others' moves must get their turn


@dataclass(frozen=True)
class Seen:
    """A saved game as the player last saw it. Another device may have changed it since."""

    id: str
    guesses: tuple[str, ...]


@action
def save(
    player: Player, review: Review, overwrite: bool = False, replaces: Seen | None = None
) -> SavedGame:
    """Save a game as the NYT's puzzle of its number, perhaps as the correction of another."""
    words = tuple(clue.guess for clue in review.position.clues)
    with player.storing(1, 0), player.archive._rows(write=True) as rows:
        if replaces and (found := rows.select("id = ?", replaces.id)):
            if found[0].guesses != words:  # or this very correction has arrived before
                _check_unchanged(found[0], replaces)
            rows.delete(replaces.id)
        rivals = rows.same_puzzle(nyt_game(review))
        if (saved := record_in(rows, review, overwrite, replaces.id if replaces else "")) is None:
            raise ScoredleError(f"Puzzle {review.puzzle:,} has another game", setting="overwrite")
        for old in rivals:
            if overwrite and old.id != saved.id:  # the day may have been the wrong one
                rows.set_aside(old, player.today)
    if not review.over:
        notify(Kind.UNFINISHED)
    return saved


@action
def delete(player: Player, game: str | Seen) -> SavedGame:
    """The game as it was seen, or that of an id or a day."""
    with player.archive._rows(write=True) as rows:
        if isinstance(game, str):
            gone = one_game(rows, game)
        elif found := rows.select("id = ?", game.id):
            _check_unchanged(gone := found[0], game)
        else:
            raise UnknownGameError("This game is not among the saved ones any more")
        rows.set_aside(gone, player.today)
    return gone


@action
def undo_delete(player: Player, game_id: str | None = None) -> SavedGame:
    """Bring back the game that was deleted last."""
    with player.storing(1, 0), player.archive._rows(write=True) as rows:
        if (game := rows.last_deleted()) is None or game_id not in (None, game.id):
            if game_id and (back := rows.select("id = ?", game_id)):  # its reply was lost
                return back[0]
            raise UnknownGameError("Only the game that was deleted last can be brought back, once")
        report(Counter([merge(rows, game)]))
        rows.forget_deleted()
    return game


@action
def import_games(
    player: Player,
    source: FilePath | BinaryIO,
    mode: str | None = None,
    overwrite: bool = False,
    asks: bool = False,
    name: str | None = None,
) -> tuple[int, int]:
    """Gives the new games and the known ones. `name` is the player's in a log of several.

    If it `asks`, a doubt about the mode is a refusal, and `overwrite` corrects only the games that
    the player was asked about: those with the same words.
    """
    with collecting() as notices:
        games, documents = player.read(_read_games, source, mode, player.calendar, name)
    if asks and any(notice.kind is Kind.MAYBE_HARD for notice in notices):
        question = "This log names no mode, but its games keep to hard mode's rules"
        raise ScoredleError(question, setting="mode")
    pass_on(notices)
    with player.archive._rows(write=False) as rows:
        new = len({game.id for game in games} - rows.ids())  # a full player may import their export
    with player.storing(
        new or any(documents.values()), max((len(game.guesses) for game in games), default=0)
    ):
        step = _IMPORTED_AT_ONCE if player.processes else 0
        return player.archive._add(games, documents, overwrite, step, keeps_words=asks)


@action
def coach(
    player: Player, settings: Settings, since: date | None = None, most: int | None = None
) -> "scoredle.Coaching":
    from scoredle.storage.coach import coach_within

    elsewhere = player.search if player.processes else None
    return coach_within(
        player.archive, player.dictionary(settings), since, most, player.limits, elsewhere
    )


def _read_games(
    source: FilePath | BinaryIO,
    mode: str | None,
    calendar: Calendar,
    name: str | None,
    limits: Limits,
) -> tuple[list[SavedGame], "Documents"]:
    from scoredle.files.bundles import unpacked_size
    from scoredle.storage.exchange import read_games  # the readers are slow to load

    if limits.effort < Effort.ANY and unpacked_size(source) > _BRIEF_LOG:
        limits.need(Effort.ANY)
    return read_games(source, mode, calendar, name)


def _check_unchanged(saved: SavedGame, seen: Seen) -> None:
    if saved.guesses != tuple(seen.guesses):
        raise ScoredleError("This game has changed on another device or tab, so it was left alone")
