"""Choosing drills: those that are due, then the player's own rows, then made-up ones."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, islice, tee
from typing import NamedTuple

from scoredle.game.position import Position
from scoredle.parallel.budget import Budget
from scoredle.reviews.drill_sources import Row, crowds_rows, rows_after, rows_of, worth_drilling
from scoredle.reviews.drills import Drill, Theme, drill_id
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import score
from scoredle.solver.limits import Limits, budget_for

_RECENT_DAYS = 7
_MOST_GAMES = 200  # of the player's, which are looked through in one go
_TRIES_OWN, _TRIES_MADE_UP = 6, 40  # rows that are searched for each drill that is wanted


class Game(NamedTuple):
    """An `is_live` game is today's puzzle or unfinished, so no drill may have its clues."""

    day: date
    guesses: Sequence[str]
    answer: str
    mode: Mode
    max_guesses: int
    is_live: bool


class Wish(NamedTuple):
    """`start` has the list, and the mode of the drills that are made up."""

    start: Position
    number: int
    theme: Theme | None
    opener: str | None
    today: date


def choose(
    wish: Wish, kept: Sequence[tuple[Drill, bool]], games: Sequence[Game], limits: Limits
) -> list[Drill]:
    """`kept` has each earlier drill, and whether it was solved. A day always gives the same."""
    work = Budget((wish.number + 2) * budget_for(wish.start), limits.budget)
    chooser = _Chooser(wish, [drill for drill, _ in kept], games, replace(limits, budget=work))
    due = sorted(
        (pair for pair in kept if pair[0].due <= wish.today and chooser.suits(pair[0])),
        key=lambda pair: (pair[1], pair[0].due),
    )
    again = (chooser.renewed(drill) if solved else drill for drill, solved in due)
    return list(islice(chain(again, chooser.new_drills()), wish.number))


class _Chooser:
    def __init__(
        self, wish: Wish, kept: Sequence[Drill], games: Sequence[Game], limits: Limits
    ) -> None:
        self._wish, self._limits = wish, limits
        self._live = {
            tuple(f"{guess}={score(guess, game.answer)}" for guess in game.guesses[:rows])
            for game in games
            if game.is_live
            for rows in range(len(game.guesses) + 1)
        }
        self._chosen: set[tuple[str, ...]] = set()
        self._ids = {drill.id for drill in kept}
        self._seen = self._live | {drill.clues for drill in kept}
        copies = tee(self._own_rows([game for game in games if not game.is_live]), len(Theme))
        self._own = {
            theme: self._checked(rows, theme) for theme, rows in zip(Theme, copies, strict=True)
        }

    def suits(self, drill: Drill) -> bool:
        theme, opener = self._wish.theme, self._wish.opener
        is_after = opener is None or [clue.partition("=")[0] for clue in drill.clues] == [opener]
        return theme in (None, drill.theme) and is_after and drill.clues not in self._live

    def renewed(self, drill: Drill) -> Drill:
        """A new position of its kind. Only second guesses are meant to be learnt by heart."""
        if drill.theme is not Theme.OPENER:
            for new in chain(self._own[drill.theme], self._made_up(drill.theme, drill.mode)):
                return replace(new, id=drill.id)
        return drill

    def new_drills(self) -> Iterator[Drill]:
        start, _, theme, opener, _ = self._wish
        if opener is not None:
            return self._checked(rows_after(start, opener), Theme.OPENER, _TRIES_MADE_UP)
        themes = list(Theme) if theme is None else [theme]
        made_up = [self._made_up(one, start.mode) for one in themes]
        return chain(_by_turns([self._own[one] for one in themes]), _by_turns(made_up))

    def _own_rows(self, games: list[Game]) -> Iterator[Row]:
        """Those of the last days first. The others are shuffled, so that each gets its day."""
        self._random("own").shuffle(games)
        games.sort(key=lambda game: min((self._wish.today - game.day).days, _RECENT_DAYS))
        for game in games[:_MOST_GAMES]:
            words = self._wish.start.dictionary
            start = Position(words, mode=game.mode, max_guesses=game.max_guesses)
            yield from rows_of(start, game.guesses, game.answer)

    def _made_up(self, theme: Theme, mode: Mode) -> Iterator[Drill]:
        start = Position(self._wish.start.dictionary, mode=mode)
        return self._checked(crowds_rows(start, theme, self._random(theme)), theme, _TRIES_MADE_UP)

    def _checked(
        self, rows: Iterable[Row], theme: Theme, tries: int = _TRIES_OWN
    ) -> Iterator[Drill]:
        def is_new(row: Row) -> bool:
            clues = tuple(map(str, row.position.clues))
            is_sequel = row.own and clues[:-1] in self._chosen  # it would teach the same
            return not (is_sequel or clues in self._seen or drill_id(row.position) in self._ids)

        wanted = (row for row in rows if row.theme is theme and is_new(row))
        for row in worth_drilling(islice(wanted, tries * max(self._wish.number, 5)), self._limits):
            self._seen.add(
                (drill := Drill.at(row.position, theme, row.own, self._wish.today)).clues
            )
            self._chosen.add(drill.clues)
            yield drill

    def _random(self, purpose: str) -> random.Random:
        return random.Random(f"{self._wish.today} {purpose}")


def _by_turns(sources: list[Iterator[Drill]]) -> Iterator[Drill]:
    for source in sources:  # one that has more joins the end of the line again
        for drill in islice(source, 1):
            yield drill
            sources.append(source)
