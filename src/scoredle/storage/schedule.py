"""When a drill comes back: by FSRS, a model of how fast people forget."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time

from scoredle.errors import ScoredleError
from scoredle.reviews.drills import Drill

_RETENTION = 0.85  # the share of drills that should be solved when they come back
_LONGEST_ID = 64


@dataclass(frozen=True)
class KeptDrill:
    """A drill after its latest first try. `stability` and `difficulty` are FSRS's."""

    drill: Drill
    tried: date
    solved: bool
    stability: float
    difficulty: float

    def check(self) -> None:
        is_sane = 0 < self.stability < 1e6 and 1 <= self.difficulty <= 10
        if not (is_sane and self.drill.position and len(self.drill.id) <= _LONGEST_ID):
            raise ScoredleError("That is not one of Scoredle's drills")


def after_try(drill: Drill, kept: KeptDrill | None, solved: bool, today: date) -> KeptDrill:
    from fsrs import Card, Rating, Scheduler, State  # only a first try needs it

    def moment(day: date) -> datetime:
        return datetime.combine(day, time(), UTC)

    # Without steps of minutes, even a missed drill waits for the next day.
    scheduler = Scheduler(
        desired_retention=_RETENTION, learning_steps=(), relearning_steps=(), enable_fuzzing=False
    )
    card = Card(card_id=0)
    if kept:
        card = Card(
            0, State.Review, None, kept.stability, kept.difficulty, None, moment(kept.tried)
        )
    card, _ = scheduler.review_card(card, Rating.Good if solved else Rating.Again, moment(today))
    assert card.stability
    assert card.difficulty
    again = replace(drill, due=card.due.date())
    return KeptDrill(again, today, solved, card.stability, card.difficulty)
