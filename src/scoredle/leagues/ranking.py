"""A league from chat exports, with what only a solver can tell of its players."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from os import PathLike
from statistics import fmean
from typing import Any, BinaryIO

from scoredle.errors import ScoredleError
from scoredle.files import FilePath
from scoredle.game.position import Position
from scoredle.game.record import GameRecord
from scoredle.importers.chats.exports import MAX_UNPACKED, read_chats
from scoredle.leagues.games import Results, clean
from scoredle.leagues.records import League, Standing
from scoredle.leagues.standings import standings
from scoredle.notices import Kind, notify
from scoredle.phrases import quoted
from scoredle.progress import Progress, Reporter, Stop
from scoredle.reviews.counting import review_record
from scoredle.reviews.grading import grade_within
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.analysis import Analysis
from scoredle.solver.limits import Limits, budget_for
from scoredle.words.calendar import Calendar, as_day
from scoredle.words.dictionary import Dictionary
from scoredle.words.puzzle_numbers import puzzle_number

_GRADED = 30  # of each player's latest games with words


def league(
    sources: FilePath | BinaryIO | Iterable[FilePath | BinaryIO],
    *,
    since: date | None = None,
    aliases: Mapping[str, str] | None = None,
    calendar: Calendar | None = None,
    max_bytes: int = MAX_UNPACKED,
    stop: Stop | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> League:
    """The standings of the Wordle results in chat exports: files, zips or folders.

    `aliases` maps a name to the one that it is joined with. With a `calendar`, usual openers are
    worked out. Once `stop()` is true, nothing more is graded. Raises ChatError.
    """
    is_one = isinstance(sources, str | PathLike) or hasattr(sources, "read")
    listed: Any = [sources] if is_one else sources
    results = Results(as_day(since, "since") if since else None)
    results.add(read_chats(listed, max_bytes))
    players = results.by_player(aliases or {})
    for name in results.unused(aliases or {}):
        notify(Kind.UNKNOWN_PLAYER, name=quoted(clean(name)))
    found = standings(players, dict(results.skipped.most_common()))
    limits = Limits(stop=stop, memory=memory, threads=threads)
    ranked: list[Standing] = []
    for standing in _with_openers(found.players, players, calendar, limits):
        if progress and any(game.guesses for game in players[standing.name].values()):
            progress(Progress(len(ranked), len(players), "players looked at"))
        ranked.append(replace(standing, skill=_skill(players[standing.name], limits)))
    return replace(found, players=tuple(ranked))


def _with_openers(
    ranked: Iterable[Standing],
    players: Mapping[str, Mapping[int, GameRecord]],
    calendar: Calendar | None,
    limits: Limits,
) -> Iterator[Standing]:
    grids = {
        puzzle for games in players.values() for puzzle, game in games.items() if game.patterns
    }
    answers = {
        at: word for day, word in (calendar or {}).items() if (at := puzzle_number(day)) in grids
    }
    if not answers:
        yield from ranked
        return
    from scoredle.leagues.openers import OpenerFinder  # it loads Numba

    finder = OpenerFinder(Dictionary.builtin(), answers)
    analysis = Analysis(replace(limits, work=budget_for(start := Position())))
    for standing in ranked:
        games = players[standing.name].items()
        if usual := finder.usual({puzzle: g.patterns[0] for puzzle, g in games if g.patterns}):
            played, (best,) = analysis.played(start, usual.word), analysis.best(start)
            loss = played.cost.mean - best.cost.mean
            standing = replace(
                standing, opener=usual.word, opener_share=usual.share, opener_loss=loss
            )
        yield standing


def _skill(games: Mapping[int, GameRecord], limits: Limits) -> float | None:
    skills = []
    for puzzle in sorted(puzzle for puzzle, game in games.items() if game.guesses)[-_GRADED:]:
        with suppress(ScoredleError):  # what stood beside the rows may not be the guesses
            counted = review_record(games[puzzle], Dictionary.builtin(), None)
            if not limits.should_stop():
                work, whole = budget_for(counted.position), replace(limits, stop=None)
                skills.append(grade_within(counted, work, whole).skill)
    return fmean(skills) if skills else None
