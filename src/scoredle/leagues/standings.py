"""Comparing players on the same days."""

import math
from collections.abc import Iterator, Set
from itertools import combinations, groupby
from statistics import NormalDist, fmean

import numpy as np
from numpy.typing import NDArray

from scoredle.leagues.games import LOST, Players, score_of
from scoredle.leagues.records import Duel, HardDay, League, MonthWinner, Standing
from scoredle.leagues.season import FEWEST_DAYS
from scoredle.rules.modes import Mode
from scoredle.words.puzzle_numbers import puzzle_day

Floats = NDArray[np.float64]

REGULAR = 10  # shared days; those with fewer are listed after the others
_DUELLISTS, _HARDEST = 20, 5
_DUEL_CAUTION = 1.12


class Edges:
    """`scores` has a row for each player and a column for each puzzle, with 0 for no game.

    Only days with two players or more say anything. Edges are measured from the group's average
    game, and are NaN for those whom no chain of shared days links to the main group.
    """

    def __init__(self, scores: Floats) -> None:
        played = (scores > 0) & ((scores > 0).sum(axis=0) > 1)
        played &= _main_group(played)[:, None]
        self.shared, crowd = played.sum(axis=1), np.maximum(played.sum(axis=0), 1)
        self._rated = self.shared > 0
        marks = played[self._rated].astype(np.float64)
        own, count = scores[self._rated] * marks, len(marks)

        # With the days' effects taken out, this is a system in the players alone.
        system = np.diag(marks.sum(axis=1)) - (marks / crowd) @ marks.T
        centring = np.eye(count) - marks.sum(axis=1) / max(marks.sum(), 1)
        # Any constant may be added to all edges, and the last term picks one.
        inverse = np.linalg.inv(system + 1 / max(count, 1))
        edges = centring @ inverse @ (marks @ (own.sum(axis=0) / crowd) - own.sum(axis=1))
        days = (own + edges[:, None] * marks).sum(axis=0) / crowd

        self.edge = np.full(len(scores), np.nan)
        self.edge[self._rated] = edges
        self.difficulty: Floats = np.where(played.any(axis=0), days, np.nan)
        self._freedom = int(marks.sum() - played.any(axis=0).sum() - count + 1)
        misfit = (((own - days + edges[:, None]) * marks) ** 2).sum()
        # Add one game that is a guess off, or a few equal scores would give a variance of 0.
        self.variance = float((misfit + 1) / max(self._freedom + 1, 1))
        self._covariance = np.zeros((len(scores), len(scores)))
        self._covariance[np.ix_(self._rated, self._rated)] = centring @ inverse @ centring.T

    def margin(self, player: int, other: int | None = None) -> float | None:
        """Half the 95% interval of an edge, or of the difference between two."""
        if self._freedom < 1 or not self._rated[[player, player if other is None else other]].all():
            return None
        spread = self._covariance[player, player]
        if other is not None:
            spread += self._covariance[other, other] - 2 * self._covariance[player, other]
        return _student(self._freedom + 1) * math.sqrt(max(spread, 0) * self.variance)


def _main_group(played: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Those whom shared days link to the player who has the most."""
    group: NDArray[np.bool_] = np.arange(len(played)) == played.sum(axis=1).argmax()
    while (wider := group | played[:, played[group].any(axis=0)].any(axis=1)).sum() > group.sum():
        group = wider
    return group


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the expansion of Cornish and Fisher."""
    z = NormalDist().inv_cdf(0.975)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom ** (power + 1) for power, term in enumerate(terms))


def standings(players: Players, skipped: dict[str, int], retired: Set[str] = frozenset()) -> League:
    """The `retired` still show how hard their days were. Points are left to the season."""
    if not players:
        verdict = "There are no games to compare."
        return League(0, None, None, (), verdict, (), (), (), skipped, None, False)
    table = _ScoreMatrix(players, retired)
    ranked = table.ranking()
    unbeaten = [ranked[place] for place in table.unbeaten()]
    leader = ranked[0].name if ranked[0].shared >= REGULAR else None
    return League(
        games=sum(map(len, players.values())),
        first=puzzle_day(table.puzzles[0]),
        last=puzzle_day(table.puzzles[-1]),
        players=ranked,
        verdict=_verdict(ranked, unbeaten),
        head_to_head=tuple(table.duels()),
        months=tuple(table.months()),
        hardest=tuple(table.hardest()),
        skipped=skipped,
        leader=leader,
        is_clear=not unbeaten and sum(one.shared >= REGULAR for one in ranked) > 1,
    )


def _verdict(ranked: tuple[Standing, ...], unbeaten: list[Standing]) -> str:
    """`unbeaten` are the rivals against whom the first player's lead may be chance."""
    best, *others = ranked
    if not others or best.edge is None or others[0].edge is None:
        return "Nobody can be compared yet: that takes two players on the same days."
    if others[0].shared < REGULAR:
        return f"There are too few games yet to say who is best: that takes {REGULAR} shared days."
    if not unbeaten:
        return f"{best.name} is the best, by more than chance."
    if (rival := unbeaten[0]).shared < REGULAR:
        ahead = f"{best.name} is clearly ahead of the other regulars"
        return f"{ahead}, but {rival.name} has too few games yet to compare."
    return f"{best.name} leads {rival.name}, but it is too close to call."


class _ScoreMatrix:
    def __init__(self, players: Players, retired: Set[str]) -> None:
        self._players, self._names = players, sorted(players)
        first, last = (end(map(end, players.values())) for end in (min, max))
        self.puzzles = range(first, last + 1)
        self._scores = np.zeros((len(players), len(self.puzzles)))
        for row, name in zip(self._scores, self._names, strict=True):
            for puzzle, game in players[name].items():
                row[puzzle - first] = score_of(game)
        self._played, self._edges = self._scores > 0, Edges(self._scores)
        # A lone game after a gap may have a mistyped number, and must not end all streaks.
        crowd = self._played.sum(axis=0)
        is_sure = (crowd > 1) | ((crowd > 0) & (np.append(0, crowd[:-1]) > 0))
        self._last_day = int(np.flatnonzero(is_sure).max(initial=0))
        best = np.where(self._played, self._scores, LOST).min(axis=0)
        self._day_wins = (self._scores == best) & (best < LOST) & (self._played.sum(axis=0) > 1)
        edge, shared = np.nan_to_num(self._edges.edge, nan=-np.inf), self._edges.shared
        order = np.lexsort((-shared, -edge.round(9), shared < REGULAR)).tolist()
        self._order: list[int] = [at for at in order if self._names[at] not in retired]

    def ranking(self) -> tuple[Standing, ...]:
        return tuple(map(self._standing, self._order, [*self._order[1:], None]))

    def unbeaten(self) -> Iterator[int]:
        """The places of those whose edge the first player's does not clearly exceed."""
        (best, *rivals), edges = (
            [at for at in self._order if self._edges.shared[at]] or self._order[:1],
            self._edges,
        )
        # With two equal players, a 95% interval would declare a winner in one group of twenty.
        caution = _DUEL_CAUTION if len(rivals) == 1 else 1
        for place, rival in enumerate(rivals, 1):
            if not edges.edge[best] - edges.edge[rival] > caution * (
                edges.margin(best, rival) or np.inf
            ):
                yield place

    def duels(self) -> Iterator[Duel]:
        keenest = set(np.argsort(-self._edges.shared, kind="stable")[:_DUELLISTS].tolist())
        for one, other in combinations((at for at in self._order if at in keenest), 2):
            lead = (self._scores[other] - self._scores[one])[
                self._played[one] & self._played[other]
            ]
            if len(lead):
                counts = (int(days.sum()) for days in (lead > 0, lead == 0, lead < 0))
                yield Duel(self._names[one], self._names[other], *counts)

    def months(self) -> Iterator[MonthWinner]:
        """Among those who played a week of it, and half as many of its days as the keenest."""
        saved = np.where(self._played, self._edges.difficulty - self._scores, np.nan)
        saved[np.isnan(self._edges.edge)] = np.nan
        for month, days in groupby(
            range(len(self.puzzles)), lambda at: str(puzzle_day(self.puzzles[at]))[:7]
        ):
            own = saved[:, list(days)]
            games = (~np.isnan(own)).sum(axis=1)
            if (
                len(rivals := np.flatnonzero((games >= FEWEST_DAYS) & (2 * games >= games.max())))
                > 1
            ):
                means = np.nansum(own, axis=1) / np.maximum(games, 1)
                best, *others = sorted(rivals, key=lambda at: -means[at])
                margin = 2 * (self._edges.variance * (1 / games[best] + 1 / games[others])) ** 0.5
                is_close = bool((means[best] - means[others] <= margin).any())
                yield MonthWinner(month, self._names[best], float(means[best]), is_close)

    def hardest(self) -> Iterator[HardDay]:
        crowd, difficulty = self._played.sum(axis=0), self._edges.difficulty
        rated = ~np.isnan(difficulty)
        days = np.flatnonzero(rated & (crowd >= (np.median(crowd[rated]) if rated.any() else 0)))
        for at in sorted(days, key=lambda at: -difficulty[at])[:_HARDEST]:
            puzzle = self.puzzles[at]
            yield HardDay(puzzle_day(puzzle), puzzle, int(crowd[at]), float(difficulty[at]))

    def _standing(self, player: int, following: int | None) -> Standing:
        scores, edges = self._scores[player], self._edges
        games = self._players[self._names[player]].values()
        won = self._played[player] & (scores < LOST)
        edge = None if np.isnan(edges.edge[player]) else float(edges.edge[player])
        margin = edges.margin(player)
        is_close = False
        if edge is not None and following is not None and edges.shared[following]:
            is_close = bool(
                abs(edge - edges.edge[following]) <= (edges.margin(player, following) or np.inf)
            )
        end = max(self._last_day, np.flatnonzero(self._played[player])[-1])
        runs = [len(list(run)) * is_won for is_won, run in groupby(won[: end + 1].tolist())]
        # The last day's result may be still to come.
        is_due = end > 0 and not self._played[player, end] and won[end - 1]
        return Standing(
            name=self._names[player],
            games=int(self._played[player].sum()),
            won=int(won.sum()),
            mean=float(scores[won].mean()) if won.any() else None,
            edge=edge,
            edge_low=None if edge is None or margin is None else edge - margin,
            edge_high=None if edge is None or margin is None else edge + margin,
            too_close=is_close,
            shared=int(edges.shared[player]),
            day_wins=int(self._day_wins[player].sum()),
            streak=runs[-2] if is_due else runs[-1],
            best_streak=max(runs),
            points=0,
            hard=sum(game.mode == Mode.HARD for game in games),
            mean_with_losses=fmean(map(score_of, games)),
        )
