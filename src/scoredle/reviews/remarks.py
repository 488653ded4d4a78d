"""Sentences on a whole graded game, which the terminal, the page and the share texts have alike."""

from scoredle.reviews.grades import GradedReview
from scoredle.rules.modes import Mode


def on_crowd(review: GradedReview) -> str | None:
    """Nothing while the game goes on, as the figure would hint at its answer."""
    if review.crowd is None or review.crowd.beaten is None:
        return None
    beaten = min(max(round(100 * review.crowd.beaten), 1), 99)
    mode = "" if review.mode is Mode.NORMAL else f" for {review.mode} mode"
    return (
        f"Most players take about {review.crowd.mean:.1f} guesses on this word. "
        f"You beat about {beaten}% of them. That is an estimate{mode}."
    )


def on_luck(review: GradedReview) -> str | None:
    """Why the game's luck is not the mean of its rows'."""
    number, turn = max(enumerate(review.turns, 1), key=lambda row: abs(row[1].luck))
    if len(review.turns) < 2 or abs(turn.luck) < 0.005:
        return None
    return (
        "The game's luck is no average: it adds up the guesses that each row's colours saved or "
        f"cost. Row {number} counted most, and {'saved' if turn.luck > 0 else 'cost'} "
        f"{abs(turn.luck):.2f}."
    )
