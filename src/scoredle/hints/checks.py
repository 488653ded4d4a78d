"""How good a guess would be, before it is played."""

from dataclasses import dataclass, replace

from scoredle.errors import ScoredleError
from scoredle.game.boards import AnyPosition
from scoredle.game.position import Position, unfinished
from scoredle.game.state import admitting
from scoredle.phrases import percent
from scoredle.reviews.grades import BEST, FINE, ILLEGAL, RISKY, verdict_on
from scoredle.reviews.habits import SHOWN_RISK
from scoredle.reviews.reasons import explain
from scoredle.solver.evaluator import Evaluator, weigh_against
from scoredle.solver.limits import Limits, budget_for


@dataclass(frozen=True)
class Check:
    """The figures are those that a review would give. `text` names no other word."""

    guess: str
    verdict: str
    loss: float
    proven: bool
    text: str


def check(position: AnyPosition, guess: str, limits: Limits) -> Check:
    if not isinstance(position, Position):
        raise ScoredleError("Only guesses on one board are graded")
    position = admitting(unfinished(position), guess)
    word = position.dictionary.lookup(guess)
    evaluator = Evaluator(replace(limits, work=budget_for(position)))
    (top,) = evaluator.best(position)
    played, best = weigh_against(position, evaluator.played(position, word), top)
    verdict, loss = verdict_on(position, played, best), played.cost.mean - best.cost.mean
    proven = played.bounds.exact and best.as_best.exact
    sentences = [f"{position.dictionary.capitals(word)} would be {as_a_guess(verdict)}."]
    if verdict == ILLEGAL:
        sentences.append(explain(position, played, best).fault)
    elif loss >= 0.005:
        sentences.append(f"It costs {'' if proven else 'about '}{loss:.2f} guesses on average.")
    if verdict not in (*FINE, ILLEGAL):
        if best.cost.win_chance - played.cost.win_chance > SHOWN_RISK or verdict == RISKY:
            chances = percent(best.cost.win_chance), percent(played.cost.win_chance)
            sentences.append("Your chance to win would fall from {} to {}.".format(*chances))
        sentences.append(f"The trouble is {explain(position, played, best).habit}.")
    return Check(word, verdict, loss, proven, " ".join(sentences))


def as_a_guess(verdict: str) -> str:
    """To follow "is": "a good guess", "a blunder"."""
    if verdict == BEST:
        return "as good as any guess"
    article = "an" if verdict[0] in "aeiou" else "a"
    return f"{article} {verdict}" + " guess" * (verdict not in ("mistake", "blunder"))
