"""Drills: choosing the day's, grading a try, and keeping its outcome."""

from dataclasses import dataclass
from datetime import date

from scoredle.actions.player import Player, Settings
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.game.saved import was_played_on
from scoredle.game.variants import CLASSIC
from scoredle.phrases import plural
from scoredle.storage.documents import DRILLS
from scoredle.training import drills
from scoredle.training.drill_choice import DrillRequest, choose, level_of
from scoredle.training.drills import Attempt, Drill, after_try
from scoredle.words.familiar import knows_familiarity

A_DAY, MOST = 5, 50  # drills


@dataclass(frozen=True)
class Practice:
    """`done` counts those of the day's drills that were tried. `outlook` says what else is due."""

    drills: tuple[Drill, ...]
    done: int
    level: int
    outlook: str


@dataclass(frozen=True)
class Graded:
    """`due` is set by the day's first try."""

    attempt: Attempt
    due: date


def find_drills(
    player: Player,
    settings: Settings,
    count: int | None = None,
    theme: str | None = None,
    opener: str | None = None,
) -> Practice:
    """Without any wish, what is left of the day's few. Nothing is stored until one is tried."""
    if count is not None and not 1 <= count <= MOST:
        raise ScoredleError(f"Ask for 1 to {MOST} drills, not {count:,}", setting="count")
    if opener is not None and theme not in (None, drills.Theme.OPENER):
        raise ScoredleError("Choose only one of a theme and an opener", setting="theme")
    if not knows_familiarity(player.words(settings)):
        raise ScoredleError("Drills need a built-in word list", setting="words")
    words, today = player.timeless(settings), player.today
    saved = (game for game in player.archive.games() if game.variant == CLASSIC)
    kept = [
        one
        for one in DRILLS.all(player.archive)
        if (one.drill.words, one.drill.length) == (words.name, words.length)
    ]
    done = sum(one.tried == today and not one.drill.extra for one in kept)
    request = DrillRequest(
        Position(words, mode=settings.mode),
        count or (A_DAY if theme or opener else max(A_DAY - done, 0)),
        None if theme is None else drills.read_theme(theme),
        None if opener is None else words.lookup(opener),
        today,
        player.calendar.get(today),
        has_new=(count or A_DAY) >= A_DAY,
    )
    games = [game for game in saved if was_played_on(game, words)]
    found = player.search(choose, request, kept, games)
    offered = {drill.id for drill in found}
    dues = [one.drill.due for one in kept if one.drill.id not in offered]
    return Practice(tuple(found), done, level_of(kept), _outlook(dues, today))


def _outlook(dues: list[date], today: date) -> str:
    if waiting := sum(due <= today for due in dues):
        return f"{plural(waiting, 'earlier drill is', 'earlier drills are')} still due."
    if not dues:
        return ""
    if ((day := min(dues)) - today).days == 1:
        return "More drills are due tomorrow."
    return f"There are new drills tomorrow, and the next repeat is due on {day.day} {day:%b}."


def try_drill(player: Player, drill: Drill, guess: str, gives_up: bool = False) -> Graded:
    if gives_up:
        attempt = player.search(drills.give_up, drill)
    else:
        attempt = player.search(drills.attempt, drill, guess)
    with (rows := player.archive).transaction():
        kept = DRILLS.get(rows, drill.id)
        if kept and kept.drill.due > player.today:
            return Graded(attempt, kept.drill.due)
        (kept := after_try(drill, kept, attempt.solved, player.today)).check()
        DRILLS.put(rows, kept)
    return Graded(attempt, kept.drill.due)


def nudge_drill(player: Player, drill: Drill) -> list[str]:
    return player.search(drills.nudges, drill)
