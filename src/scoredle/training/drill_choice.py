"""Choosing drills: those that are due, then the player's own weak rows, then the crowd's."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, islice, tee
from typing import NamedTuple

from scoredle.bots.crowd import crowd_for
from scoredle.game.position import Position, groups_after
from scoredle.game.saved import PLAYING, PRACTICE, SavedGame
from scoredle.parallel import Budget
from scoredle.reviews.habits import SHOWN_RISK
from scoredle.reviews.situations import are_mostly_doubles, keeps_lit_letters, why_ruled_out
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win, score
from scoredle.solver.limits import Limits, budget_for
from scoredle.solver.table_cache import TableCache
from scoredle.training.drills import (
    NEAR_ENOUGH,
    Drill,
    KeptDrill,
    Theme,
    drill_id,
    proving,
    solution,
    theme_of,
)
from scoredle.words.familiar import by_usage, familiar_words

_CLEARLY_WORSE = 0.15  # guesses
_CROWDS_GAMES = 1500  # to find a theme's drills in
_FEWEST, _MOST = 3, 150  # likely words in such a drill
_TEMPTING = 8  # words that come to mind after an opener

_RECENT_DAYS = 7
_MOST_GAMES = 200  # of the player's, which are looked through in one go
_TRIES_OWN, _TRIES_MADE_UP = 6, 40  # rows that are searched for each drill that is wanted


class Temptation(NamedTuple):
    """A position, and guesses that a player might make there."""

    position: Position
    tempting: Sequence[str]
    theme: Theme
    own: bool = False


def rows_of(start: Position, guesses: Sequence[str], answer: str) -> Iterator[Temptation]:
    """The later rows of one of the player's games."""
    position = start
    for guess in guesses:
        if position.clues and not position.widened:
            yield Temptation(position, [guess], theme_of(position, guess), own=True)
        position = position.after(guess, score(guess, answer))


def crowds_rows(start: Position, theme: Theme, rng: random.Random) -> Iterator[Temptation]:
    """Rows of made-up games, but for slips, which tempt nobody who is paying attention."""
    crowd, known = crowd_for(start.dictionary, ()), familiar_words(start.dictionary)
    for answer in rng.choices(start.candidates, k=_CROWDS_GAMES):
        position = start
        while position.likely_count >= _FEWEST and position.guesses_left > 1:
            if (guess := crowd.guess(position, rng)) not in known:
                break
            if position.clues and position.likely_count <= _MOST:
                is_slip = why_ruled_out(position, guess) and keeps_lit_letters(position, guess)
                is_typical = theme is not Theme.DOUBLE or are_mostly_doubles(position)
                if theme_of(position, guess) is theme and is_typical and not is_slip:
                    yield Temptation(position, [guess], theme)
            if guess == answer:
                break
            position = position.after(guess, score(guess, answer))


def rows_after(start: Position, opener: str) -> Iterator[Temptation]:
    """The commonest colours first. The commonest words that fit them are the tempting ones."""
    groups, known = groups_after(start, opener), familiar_words(start.dictionary)
    for pattern in sorted(groups, key=lambda pattern: (-len(groups[pattern]), pattern)):
        if not is_win(pattern):
            position = start.after(opener, pattern)
            words = by_usage(start.dictionary, known.intersection(position.valid))
            yield Temptation(position, words[:_TEMPTING], Theme.OPENER)


def worth_drilling(
    rows: Iterable[Temptation], limits: Limits, tables: TableCache
) -> Iterator[Temptation]:
    """Those whose solution is proven to be clearly better than a tempting guess."""
    for row in rows:
        if limits.should_stop() or not limits.budget.left:
            return
        if _is_instructive(row, limits, tables):
            yield row


def _is_instructive(row: Temptation, limits: Limits, tables: TableCache) -> bool:
    position, evaluator = row.position, proving(row.position, limits, tables)
    if not (best := solution(evaluator, position)) or not best.as_best.exact:
        return False
    for guess in row.tempting:
        is_alike = (guess in position.candidates) == (best.guess in position.candidates)
        if guess == best.guess or (row.theme is Theme.PROBE and is_alike and not row.own):
            continue
        played = evaluator.played(position, guess)
        loss, risk = (
            played.cost.mean - best.cost.mean,
            best.cost.win_chance - played.cost.win_chance,
        )
        # No second guess is far behind while hundreds of words are left.
        enough = 2 * NEAR_ENOUGH if row.theme is Theme.OPENER else _CLEARLY_WORSE
        if played.bounds.exact and (loss > enough or risk > SHOWN_RISK):
            return True
    return False


class DrillRequest(NamedTuple):
    """`start` has the list, and the mode of the drills that are made up."""

    start: Position
    number: int
    theme: Theme | None
    opener: str | None
    today: date
    todays_answer: str | None

    def is_live(self, game: SavedGame) -> bool:
        """Whether a game is today's puzzle or unfinished, so that no drill may have its clues."""
        is_todays = game.kind != PRACTICE and game.day >= self.today
        return is_todays or game.answers[0] == self.todays_answer or game.status == PLAYING


def choose(
    request: DrillRequest, kept: Sequence[KeptDrill], games: Sequence[SavedGame], limits: Limits
) -> list[Drill]:
    """`kept` are the earlier drills. A day always gives the same."""
    work = Budget((request.number + 2) * budget_for(request.start), limits.budget)
    chooser = _Chooser(request, [one.drill for one in kept], games, replace(limits, budget=work))
    due = sorted(
        (one for one in kept if one.drill.due <= request.today and chooser.suits(one.drill)),
        key=lambda one: (one.solved, one.drill.due),
    )
    again = (chooser.renewed(one.drill) if one.solved else one.drill for one in due)
    chosen = islice(chain(again, chooser.new_drills()), request.number)
    return [replace(drill, prior=request.start.dictionary.prior.name) for drill in chosen]


class _Chooser:
    def __init__(
        self,
        request: DrillRequest,
        kept: Sequence[Drill],
        games: Sequence[SavedGame],
        limits: Limits,
    ) -> None:
        self._request, self._limits = request, limits
        self._tables = TableCache(expects_many=True)
        self._live = {
            tuple(f"{guess}={score(guess, game.answers[0])}" for guess in game.guesses[:rows])
            for game in games
            if request.is_live(game)
            for rows in range(len(game.guesses) + 1)
        }
        self._chosen: set[tuple[str, ...]] = set()
        self._ids = {drill.id for drill in kept}
        self._seen = self._live | {drill.clues for drill in kept}
        copies = tee(
            self._own_rows([game for game in games if not request.is_live(game)]), len(Theme)
        )
        self._own = {
            theme: self._checked(rows, theme) for theme, rows in zip(Theme, copies, strict=True)
        }

    def suits(self, drill: Drill) -> bool:
        theme, opener = self._request.theme, self._request.opener
        is_after = opener is None or [clue.partition("=")[0] for clue in drill.clues] == [opener]
        return theme in (None, drill.theme) and is_after and drill.clues not in self._live

    def renewed(self, drill: Drill) -> Drill:
        """A new position of its kind. Only second guesses are meant to be learnt by heart."""
        if drill.theme is not Theme.OPENER:
            for new in chain(self._own[drill.theme], self._made_up(drill.theme, drill.mode)):
                return replace(new, id=drill.id)
        return drill

    def new_drills(self) -> Iterator[Drill]:
        start, _, theme, opener, *_ = self._request
        if opener is not None:
            return self._checked(rows_after(start, opener), Theme.OPENER, _TRIES_MADE_UP)
        themes = list(Theme) if theme is None else [theme]
        made_up = [self._made_up(one, start.mode) for one in themes]
        return chain(_by_turns([self._own[one] for one in themes]), _by_turns(made_up))

    def _own_rows(self, games: list[SavedGame]) -> Iterator[Temptation]:
        """Those of the last days first. The others are shuffled, so that each gets its day."""
        self._random("own").shuffle(games)
        games.sort(key=lambda game: min((self._request.today - game.day).days, _RECENT_DAYS))
        for game in games[:_MOST_GAMES]:
            words = self._request.start.dictionary
            start = Position(words, mode=game.mode, max_guesses=game.max_guesses)
            yield from rows_of(start, game.guesses, game.answers[0])

    def _made_up(self, theme: Theme, mode: Mode) -> Iterator[Drill]:
        start = Position(self._request.start.dictionary, mode=mode)
        return self._checked(crowds_rows(start, theme, self._random(theme)), theme, _TRIES_MADE_UP)

    def _checked(
        self, rows: Iterable[Temptation], theme: Theme, tries: int = _TRIES_OWN
    ) -> Iterator[Drill]:
        def is_new(row: Temptation) -> bool:
            clues = tuple(map(str, row.position.clues))
            is_sequel = row.own and clues[:-1] in self._chosen  # it would teach the same
            return not (is_sequel or clues in self._seen or drill_id(row.position) in self._ids)

        wanted = (row for row in rows if row.theme is theme and is_new(row))
        for row in worth_drilling(
            islice(wanted, tries * max(self._request.number, 5)), self._limits, self._tables
        ):
            self._seen.add(
                (drill := Drill.at(row.position, theme, row.own, self._request.today)).clues
            )
            self._chosen.add(drill.clues)
            yield drill

    def _random(self, purpose: str) -> random.Random:
        return random.Random(f"{self._request.today} {purpose}")


def _by_turns(sources: list[Iterator[Drill]]) -> Iterator[Drill]:
    for source in sources:  # one that has more joins the end of the line again
        for drill in islice(source, 1):
            yield drill
            sources.append(source)
