"""Choosing drills: those that are due, then the player's own weak rows, then the crowd's."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from itertools import chain, count, filterfalse, islice, tee
from typing import NamedTuple

from scoredle.bots.crowd import crowd_for
from scoredle.game.position import Position, groups_after
from scoredle.game.saved import PLAYING, PRACTICE, SavedGame
from scoredle.parallel import Budget
from scoredle.reviews.habits import SHOWN_RISK
from scoredle.reviews.situations import (
    are_mostly_doubles,
    has_double,
    keeps_lit_letters,
    why_ruled_out,
)
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win, score
from scoredle.solver.bounds import Value
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits, budget_for
from scoredle.solver.table_cache import TableCache
from scoredle.training.drills import (
    Drill,
    KeptDrill,
    Theme,
    drill_id,
    proving,
    shortfall,
    solves,
    theme_of,
)
from scoredle.words.familiar import by_usage, familiar_words

_CLEARLY_WORSE, _WORSE = 0.15, 0.1  # guesses
_CROWDS_GAMES = 10_000  # to find a theme's drills in
_BAD_LUCK = {Theme.ENDGAME: 4}  # the worst of so many outcomes is taken, as few games get that far
_PATIENCE = 12  # drills that are looked at for one of a kind
_FEWEST, _MOST = 3, 150  # likely words in such a drill
_TEMPTING = 8  # words that come to mind after an opener

_RECENT_DAYS = 7
_MOST_GAMES = 200  # of the player's, which are looked through in one go
_TRIES_OWN, _TRIES_MADE_UP = 6, 120  # rows that are searched for each drill that is wanted


# By level: the drills solved beyond those missed, and how many familiar words solve a drill.
_LEVELS = {1: (0, range(3, 6)), 2: (8, range(2, 5)), 3: (16, range(1, 3))}
_MOST_COUNTED = 5  # solutions
_ANY_NUMBER = range(1, _MOST_COUNTED + 1)
_LATEST = 20  # drills, which decide the level
_NEW_A_DAY = 2


class Temptation(NamedTuple):
    """A position, and guesses that a player might make there."""

    position: Position
    tempting: Sequence[str]
    theme: Theme
    own: bool = False


class CheckedDrill(NamedTuple):
    """`goes_for_it`: its solution could be the answer."""

    drill: Drill
    goes_for_it: bool


def rows_of(start: Position, guesses: Sequence[str], answer: str) -> Iterator[Temptation]:
    """The later rows of one of the player's games."""
    position = start
    for guess in guesses:
        if position.clues and not position.widened:
            yield Temptation(position, [guess], theme_of(position, guess), own=True)
        position = position.after(guess, score(guess, answer))


def crowds_rows(start: Position, theme: Theme, rng: random.Random) -> Iterator[Temptation]:
    """Rows of made-up games, but for slips, which tempt nobody who is paying attention."""
    crowd = crowd_for(start.dictionary, (), is_measured=False)
    known = familiar_words(start.dictionary)
    for _ in range(_CROWDS_GAMES):
        position = start
        while position.likely_count >= _FEWEST and position.guesses_left > 1:
            if (guess := crowd.guess(position, rng)) not in known:
                break
            if position.clues and position.likely_count <= _MOST:
                is_slip = why_ruled_out(position, guess) and keeps_lit_letters(position, guess)
                if theme is Theme.DOUBLE:
                    is_typical = len(position.clues) > 1 and are_mostly_doubles(position)
                else:
                    is_typical = theme_of(position, guess) is theme and not is_slip
                if is_typical:
                    yield Temptation(position, [guess], theme)
            answers = rng.choices(position.candidates, k=_BAD_LUCK.get(theme, 1))
            outcomes = [position.after(guess, score(guess, answer)) for answer in answers]
            position = max(outcomes, key=lambda outcome: outcome.likely_count)


def rows_after(start: Position, opener: str) -> Iterator[Temptation]:
    """The commonest colours first. The commonest words that fit them are the tempting ones."""
    groups, known = groups_after(start, opener), familiar_words(start.dictionary)
    for pattern in sorted(groups, key=lambda pattern: (-len(groups[pattern]), pattern)):
        if not is_win(pattern):
            position = start.after(opener, pattern)
            words = by_usage(start.dictionary, known.intersection(position.valid))
            yield Temptation(position, words[:_TEMPTING], Theme.OPENER)


def _solutions(row: Temptation, evaluator: Evaluator, wanted: range) -> list[Value]:
    """None, unless they are as many as `wanted`, and a tempting guess is proven clearly worse."""
    position, familiar = row.position, familiar_words(row.position.dictionary)
    if not (first := evaluator.best_among(position, familiar)) or not first[0].as_best.exact:
        return []
    best, is_double = first[0], row.theme is Theme.DOUBLE
    if is_double and row.own and has_double(row.tempting[0]) == has_double(best.guess):
        return []
    is_about_kinds = is_double or (row.theme is Theme.PROBE and not row.own)
    if is_about_kinds:  # no word of the other kind may do, so the best of those is the test
        others = evaluator.best_among(position, _other_kind(row, best.guess))
        tempting: Iterable[Value] = (one for one in others if one.as_best.exact)
    else:
        played = (evaluator.played(position, word) for word in row.tempting if word != best.guess)
        tempting = (one for one in played if one.bounds.exact)
    # No second guess is far behind while hundreds of words are left.
    enough = _WORSE if is_about_kinds or row.theme is Theme.OPENER else _CLEARLY_WORSE
    gaps = (shortfall(one, best) for one in tempting)
    if not any(loss > enough or risk > SHOWN_RISK for loss, risk in gaps):
        return []
    if wanted == _ANY_NUMBER:
        return first
    ranked = evaluator.best_among(position, familiar, _MOST_COUNTED)
    found = [one for one in ranked if solves(one, best)]
    return found if len(found) in wanted else []


def _other_kind(row: Temptation, solution: str) -> frozenset[str]:
    """The familiar words that a player would choose among who misses the point."""
    familiar, likely = familiar_words(row.position.dictionary), row.position.candidates
    if row.theme is Theme.DOUBLE:
        if has_double(solution):
            return _without_doubles(familiar)
        return familiar - _without_doubles(familiar) if row.own else frozenset()
    return familiar.difference(likely) if solution in likely else frozenset(likely)


@lru_cache(maxsize=1)
def _without_doubles(words: frozenset[str]) -> frozenset[str]:
    return frozenset(filterfalse(has_double, words))


def level_of(kept: Sequence[KeptDrill]) -> int:
    latest = sorted(kept, key=lambda one: one.tried)
    lead = sum(1 if one.solved else -1 for one in latest[-_LATEST:])
    return max(level for level, (least, _) in _LEVELS.items() if max(lead, 0) >= least)


class DrillRequest(NamedTuple):
    """`start` has the list, and the mode of the drills that are made up."""

    start: Position
    number: int
    theme: Theme | None
    opener: str | None
    today: date
    todays_answer: str | None
    has_new: bool  # however many are due

    def is_live(self, game: SavedGame) -> bool:
        """Whether a game is today's puzzle or unfinished, so that no drill may have its clues."""
        is_todays = game.kind != PRACTICE and game.day >= self.today
        return is_todays or game.answers[0] == self.todays_answer or game.status == PLAYING


def choose(
    request: DrillRequest, kept: Sequence[KeptDrill], games: Sequence[SavedGame], limits: Limits
) -> list[Drill]:
    """`kept` are the earlier drills. A day always gives the same."""
    work = Budget((request.number + 2) * budget_for(request.start), limits.budget)
    chooser = _Chooser(request, kept, games, replace(limits, budget=work))
    due = sorted(
        (one for one in kept if one.drill.due <= request.today and chooser.suits(one.drill)),
        key=lambda one: (one.solved, one.drill.due),
    )
    again = chooser.taken(chooser.renewed(one.drill) if one.solved else one.drill for one in due)
    chosen = list(islice(again, max(request.number - _NEW_A_DAY * request.has_new, 0)))
    others = chain(chooser.taken(chooser.new_drills()), again)
    chosen += islice(others, request.number - len(chosen))
    prior, extra = request.start.dictionary.prior.name, bool(request.theme or request.opener)
    return [replace(drill, prior=prior, extra=extra) for drill in chosen]


class _Chooser:
    def __init__(
        self,
        request: DrillRequest,
        kept: Sequence[KeptDrill],
        games: Sequence[SavedGame],
        limits: Limits,
    ) -> None:
        self._request, self._limits = request, limits
        self._tables = TableCache(expects_many=True)
        self._solutions = _LEVELS[level_of(kept)][1]
        self._live = {
            tuple(f"{guess}={score(guess, game.answers[0])}" for guess in game.guesses[:rows])
            for game in games
            if request.is_live(game)
            for rows in range(len(game.guesses) + 1)
        }
        self._todays = [one.drill for one in kept if one.tried == request.today]
        self._kept_themes = Counter(one.drill.theme for one in kept)
        self._ids = {one.drill.id for one in kept}
        self._seen = self._live | {one.drill.clues for one in kept}
        copies = tee(
            self._own_rows([game for game in games if not request.is_live(game)]), len(Theme)
        )
        # A player's own mistakes are worth mending at any level.
        self._own = {
            theme: (one.drill for one in self._checked(rows, theme, _ANY_NUMBER, _TRIES_OWN))
            for theme, rows in zip(Theme, copies, strict=True)
        }
        self._made_up = cache(self._make_up)

    def taken(self, drills: Iterable[Drill]) -> Iterator[Drill]:
        for drill in drills:
            if self._is_of_new_game(drill.clues):
                self._todays.append(drill)
                yield drill

    def suits(self, drill: Drill) -> bool:
        theme, opener = self._request.theme, self._request.opener
        is_after = opener is None or [clue.partition("=")[0] for clue in drill.clues] == [opener]
        is_wanted = theme is None or (drill.theme, drill.mode) == (theme, self._request.start.mode)
        return is_wanted and is_after and drill.clues not in self._live

    def renewed(self, drill: Drill) -> Drill:
        """A new position of its kind. Only second guesses are meant to be learnt by heart."""
        if drill.theme is not Theme.OPENER:
            for new in chain(self._own[drill.theme], self._made_up(drill.theme, drill.mode)):
                return replace(new, id=drill.id)
        return drill

    def new_drills(self) -> Iterator[Drill]:
        """The themes that the day lacks come first, and of those the least practised."""
        start, _, theme, opener, *_ = self._request
        if opener is not None:
            rows = rows_after(start, opener)
            return (one.drill for one in self._checked(rows, Theme.OPENER, _ANY_NUMBER))
        todays = Counter(drill.theme for drill in self._todays)
        themes = sorted(Theme, key=lambda one: (todays[one], self._kept_themes[one]))
        themes = themes if theme is None else [theme]
        own = _by_turns([self._own[one] for one in themes])
        return chain(own, _by_turns([self._made_up(one, start.mode) for one in themes]))

    def _is_of_new_game(self, clues: tuple[str, ...]) -> bool:
        """Of two rows of one game, the later would give the earlier away, and teach the same."""
        return not any(all(map(str.__eq__, clues, one.clues)) for one in self._todays)

    def _own_rows(self, games: list[SavedGame]) -> Iterator[Temptation]:
        """Those of the last days first. The others are shuffled, so that each gets its day."""
        self._random("own").shuffle(games)
        games.sort(key=lambda game: min((self._request.today - game.day).days, _RECENT_DAYS))
        for game in games[:_MOST_GAMES]:
            words = self._request.start.dictionary
            start = Position(words, mode=game.mode, max_guesses=game.max_guesses)
            yield from rows_of(start, game.guesses, game.answers[0])

    def _make_up(self, theme: Theme, mode: Mode) -> Iterator[Drill]:
        """Where either may be right, to probe and to go for it are right equally often."""
        start, rng = Position(self._request.start.dictionary, mode=mode), self._random(theme)
        found = self._checked(crowds_rows(start, theme, rng), theme, self._solutions)
        if theme in (Theme.FAMILY, Theme.DOUBLE) or mode is not Mode.NORMAL:
            yield from (one.drill for one in found)
            return
        spare: dict[bool, list[Drill]] = {True: [], False: []}
        # One theme runs against the others, so that a day has both kinds.
        for wanted in _in_pairs(self._request.today.toordinal(), theme is Theme.PROBE):
            for drill, goes_for_it in islice(found, 0 if spare[wanted] else _PATIENCE):
                spare[goes_for_it].append(drill)
                if goes_for_it == wanted:
                    break
            if not (some := spare[wanted] or spare[not wanted]):
                return
            yield some.pop(0)

    def _checked(
        self,
        rows: Iterable[Temptation],
        theme: Theme,
        solutions: range,
        tries: int = _TRIES_MADE_UP,
    ) -> Iterator[CheckedDrill]:
        def is_new(row: Temptation) -> bool:
            clues = tuple(map(str, row.position.clues))
            is_known = clues in self._seen or drill_id(row.position) in self._ids
            return not is_known and self._is_of_new_game(clues)

        wanted = (row for row in rows if row.theme is theme and is_new(row))
        for row in islice(wanted, tries * max(self._request.number, 5)):
            if self._limits.should_stop() or not self._limits.budget.left:
                return
            evaluator = proving(row.position, self._limits, self._tables)
            if found := _solutions(row, evaluator, solutions):
                drill = Drill.at(row.position, theme, row.own, self._request.today)
                self._seen.add(drill.clues)
                yield CheckedDrill(drill, found[0].guess in row.position.candidates)

    def _random(self, purpose: str) -> random.Random:
        return random.Random(f"{self._request.today} {purpose}")


def _in_pairs(first: int, is_reversed: bool) -> Iterator[bool]:
    """One endless sequence, from some place on. Each pair in it has both values, in any order."""
    for place in count(first):
        yield (random.Random(place // 2).getrandbits(1) + place + is_reversed) % 2 == 1


def _by_turns(sources: list[Iterator[Drill]]) -> Iterator[Drill]:
    for source in sources:  # one that has more joins the end of the line again
        for drill in islice(source, 1):
            yield drill
            sources.append(source)
