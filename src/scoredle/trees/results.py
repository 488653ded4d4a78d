"""What the check of a tree or of a certificate finds."""

from scoredle.results import result
from scoredle.words.priors import FLAT


@result
class Verification:
    """The figures cover the lines without a fault. `depth` is the most guesses in any game.

    `mean` is weighted by the `prior`, while `total` and `losses` count each answer once.
    `optimal` is true only for a certificate that holds. `shown` then says what exactly it proves.
    """

    ok: bool
    games: int
    total: int
    losses: int
    depth: int
    distribution: dict[int, int]
    problems: tuple[str, ...]
    mean: float | None = None
    prior: str = FLAT.name
    prior_note: str = FLAT.note
    optimal: bool = False
    shown: str | None = None
