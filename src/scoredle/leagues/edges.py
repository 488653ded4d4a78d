"""Who is better, by least squares: a score is the day's difficulty, less the player's edge."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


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
        # One imagined game's worth of doubt keeps a few equal scores from looking certain.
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
