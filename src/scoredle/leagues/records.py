"""What a league comes to."""

from dataclasses import dataclass
from datetime import date

from scoredle.results import result


@result
class Standing:
    """`edge` is the guesses saved against the group on a puzzle, with its 95% interval.

    `mean` is over the games won. `shared` counts the games on days that others played too, and
    `day_wins` those with the best score. `too_close` compares the player with the next in the list.
    `opener_loss` is what the usual opener costs a game, and `skill` covers shares with words.
    `hard` counts the games in hard mode, and in `mean_with_losses` a loss counts 7.
    """

    name: str
    games: int
    won: int
    mean: float | None
    edge: float | None
    edge_low: float | None
    edge_high: float | None
    too_close: bool
    shared: int
    day_wins: int
    streak: int
    best_streak: int
    points: int
    hard: int
    mean_with_losses: float
    opener: str | None = None
    opener_share: float | None = None
    opener_loss: float | None = None
    skill: float | None = None


@result
class Duel:
    """The days on which `player` did better than `other`, as well, and worse."""

    player: str
    other: str
    wins: int
    ties: int
    losses: int


@result
class MonthWinner:
    month: str
    name: str
    edge: float
    too_close: bool


@result
class HardDay:
    """`mean` is the score that the whole group would have had, a loss counting 7."""

    day: date
    puzzle: int
    players: int
    mean: float


@result
class DayScores:
    """Each player's guesses, a loss counting 7."""

    day: date
    puzzle: int
    scores: dict[str, int]


@result
class ScoreConflict:
    """Different `scores` that were posted for one player's game, a loss counting 7."""

    name: str
    puzzle: int
    scores: tuple[int, ...]
    counted: int


@result
class Lookalike:
    """Two names that may be of one player. The `other` has more games."""

    name: str
    other: str


@dataclass(frozen=True)
class Ledger:
    """A kept group, with the id of its last step and that step in words."""

    name: str
    aliases: dict[str, str]
    last_step: tuple[int, str] | None = None


@result
class Period:
    """A week or a month, with games on so many `days`. Until it `is_over`, its `winners` only lead.

    `points` has the most first. A month with too few days has no winners, and a week with days
    missing is not called won.
    """

    first: date
    last: date
    days: int
    winners: tuple[str, ...]
    points: dict[str, int]
    is_over: bool


@dataclass(frozen=True)
class PosterRow:
    place: int
    name: str
    points: int
    note: str


@dataclass(frozen=True)
class Poster:
    """The parts of a post, from which the page draws its picture."""

    title: str
    headline: str
    rows: tuple[PosterRow, ...]
    lines: tuple[str, ...]

    def __str__(self) -> str:
        rows = (f"{row.place}. {row.name}: {row.points} {row.note}".strip() for row in self.rows)
        return "\n".join((self.title, self.headline, "", *rows, "", *self.lines))


@dataclass(frozen=True)
class LeagueTable:
    """`figures` are the columns that hold numbers. One that `has_everyone` is never cut short."""

    title: str
    headings: tuple[str, ...]
    rows: list[list[str]]
    figures: tuple[int, ...]
    has_everyone: bool = False


@result
class League:
    """The players come by their edge. `verdict` says in a sentence whether the first is the best.

    That one is the `leader`, once they have played enough. The lead `is_clear` if it is more than
    chance against every rival. `post` is the text for the chat, about the week of `post_week`.
    """

    games: int
    first: date | None
    last: date | None
    players: tuple[Standing, ...]
    verdict: str
    head_to_head: tuple[Duel, ...]
    months: tuple[MonthWinner, ...]
    hardest: tuple[HardDay, ...]
    skipped: dict[str, int]
    leader: str | None
    is_clear: bool
    days: tuple[DayScores, ...] = ()
    weeks: tuple[Period, ...] = ()
    months_by_points: tuple[Period, ...] = ()
    post: str = ""
    post_week: date | None = None
    conflicts: tuple[ScoreConflict, ...] = ()
    lookalikes: tuple[Lookalike, ...] = ()
    retired: tuple[str, ...] = ()
    _poster: Poster | None = None


def poster_of(league: League) -> Poster | None:
    return league._poster
