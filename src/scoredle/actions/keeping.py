"""Keeping games, and learning from many: saving, importing, the coach and the league."""

from datetime import date
from typing import Any, BinaryIO

import scoredle
from scoredle.actions.outcomes import action
from scoredle.actions.player import Player, Settings
from scoredle.errors import ScoredleError
from scoredle.files import FilePath
from scoredle.notices import Kind, notify
from scoredle.reviews.counting import Review
from scoredle.rules.modes import Mode
from scoredle.storage.archive import record_in
from scoredle.storage.records import SavedGame

_IMPORTED_AT_ONCE = 200  # where others' moves must get their turn


@action
def save(
    player: Player, review: Review, overwrite: bool = False, replaces: str | None = None
) -> SavedGame:
    """Save a game as the NYT's puzzle of its number, perhaps as the correction of another."""
    with player.storing(1, 0), player.archive._rows(write=True) as rows:
        if replaces:
            rows.delete(replaces)
        if (saved := record_in(rows, review, overwrite)) is None:
            raise ScoredleError(f"Puzzle {review.puzzle:,} has another game", setting="overwrite")
    if not review.over:
        notify(Kind.UNFINISHED)
    return saved


@action
def delete(player: Player, game: str) -> SavedGame:
    return player.archive.delete(game)


@action
def import_games(
    player: Player, source: FilePath | BinaryIO, mode: str = Mode.NORMAL
) -> tuple[int, int]:
    """Gives the number of new games, and of those that were here already."""
    from scoredle.storage.exchange import read_games  # the readers are slow to load

    games = read_games(source, mode, player.calendar)
    with player.storing(len(games), max((len(game.guesses) for game in games), default=0)):
        return player.archive._add(games, _IMPORTED_AT_ONCE if player.processes else None)


@action
def coach(
    player: Player, settings: Settings, since: date | None = None, most: int | None = None
) -> "scoredle.Coaching":
    from scoredle.storage.coach import coach_within

    return coach_within(player.archive, player.dictionary(settings), since, most, player.limits)


@action
def rank(player: Player, sources: Any, **options: Any) -> "scoredle.League":
    """`sources` and `options` are those of `scoredle.league`."""
    limits = player.limits
    return scoredle.league(
        sources,
        calendar=player.calendar,
        stop=limits.should_stop,
        memory=limits.memory,
        threads=limits.threads,
        progress=limits.progress,
        **options,
    )
