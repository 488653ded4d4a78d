"""What a league comes to."""

from datetime import date

from scoredle.results import result


@result
class Standing:
    """`edge` is the guesses saved against the group on a puzzle, with its 95% interval.

    `mean` is over the games won. `shared` counts the games on days that others played too, and
    `day_wins` those with the best score. `too_close` compares the player with the next in the list.
    `opener_loss` is what the usual opener costs a game, and `skill` covers shares with words.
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
class League:
    """The best player comes first. `verdict` says in a sentence whether that is settled."""

    games: int
    first: date | None
    last: date | None
    players: tuple[Standing, ...]
    verdict: str
    head_to_head: tuple[Duel, ...]
    months: tuple[MonthWinner, ...]
    hardest: tuple[HardDay, ...]
    skipped: dict[str, int]
