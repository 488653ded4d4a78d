"""The coach's report on the saved games, each of which is graded once."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from datetime import date

from scoredle.actions.player import Player, Settings
from scoredle.game.saved import was_played_on
from scoredle.game.variants import CLASSIC
from scoredle.notices import Kind, notify
from scoredle.progress import Progress, Reporter, Stop
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.limits import Limits
from scoredle.storage.archive import Archive, repository_of
from scoredle.storage.repository import Repository
from scoredle.training.coach import Coaching, summarise
from scoredle.training.game_grades import GameGrade, GradedGame, basis_of, grade_all, list_to_coach
from scoredle.words.calendar import as_day
from scoredle.words.dictionary import Dictionary, has_usual_guesses, or_default


def coach(
    archive: Archive | None = None,
    dictionary: Dictionary | None = None,
    *,
    since: date | None = None,
    most: int | None = None,
    stop: Stop | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Coaching:
    """Grade the finished one-board games of an archive, by default the user's, and sum them up.

    Those on the list of `dictionary` are graded under its prior, and the grades are kept in the
    archive. Grading ends after the newest `most` games that lacked grades, or once `stop()` is
    true.
    """
    limits = Limits(stop=stop, memory=memory, threads=threads, progress=progress)
    with Archive() if archive is None else nullcontext(archive) as kept:
        return _coach(repository_of(kept), or_default(dictionary), since, most, limits)


def coach_player(
    player: Player, settings: Settings, since: date | None = None, most: int | None = None
) -> Coaching:
    """`most` games are graded one at a time, so that each is a search of its own."""
    search = None if most is None else player.search
    chosen = player.dictionary(settings)
    return _coach(player.archive, chosen, since, most, player.limits, search, is_players=True)


def _coach(
    rows: Repository,
    chosen: Dictionary,
    since: date | None,
    most: int | None,
    limits: Limits,
    search: Callable[..., GameGrade] | None = None,
    is_players: bool = False,
) -> Coaching:
    first = as_day(since or date.min, "since")
    games = [game for game in rows.finished(CLASSIC) if game.day >= first]
    chosen = list_to_coach(games, chosen, is_players)
    own = [game for game in games if was_played_on(game, chosen)]
    if others := len(games) - len(own):
        notify(Kind.OTHER_LISTS, games=others)
    stored = rows.grades()
    bases = {game: basis_of(game, chosen) for game in own}
    texts = {game: stored.get((game.id, basis)) for game, basis in bases.items()}
    grades = {game: GameGrade.read(text) for game, text in texts.items() if text}
    lacking = [game for game in own if game not in grades][::-1][:most]
    for done, (game, found) in enumerate(grade_all(lacking, chosen, limits, search), 1):
        grades[game] = found
        rows.keep_grade(game.id, bases[game], json.dumps(found))
        if limits.progress:
            limits.progress(Progress(done, len(lacking), "games graded"))
    # The statistics show the same grades, unless these are against a bot with fewer words.
    changed = [
        game for game, one in grades.items() if (game.loss, game.luck) != (one.loss, one.luck)
    ]
    if changed and has_usual_guesses(chosen):
        with rows.transaction():
            for game in changed:
                rows.note_totals(game.id, grades[game].loss, grades[game].luck)
    in_order = [GradedGame(game.id, game.day, grades[game]) for game in games if game in grades]
    return summarise(len(games), len(own) - len(grades), in_order, chosen.prior)
