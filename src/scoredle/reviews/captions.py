"""The words around a review's figures, which the terminal and the page both show."""

from dataclasses import dataclass

from scoredle.phrases import listing, ordinal, percent, plural
from scoredle.reviews.counts import Review
from scoredle.reviews.grades import FINE, GRAVE, ILLEGAL, GradedReview, GradedTurn, skilled_turns
from scoredle.reviews.habits import ADVICE, FEW, NOTABLE_RISK, SHOWN_RISK, Habit
from scoredle.reviews.luck import HIGHEST
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win
from scoredle.words.familiar import familiar_words

_PARTS = {
    1 / 10: "a tenth of a guess",
    1 / 5: "a fifth of a guess",
    1 / 4: "a quarter of a guess",
    1 / 3: "a third of a guess",
    1 / 2: "half a guess",
    2 / 3: "two thirds of a guess",
    3 / 4: "three quarters of a guess",
    1: "a whole guess",
}
_LUCKY, _UNLUCKY = 70, 30


@dataclass(frozen=True)
class Moral:
    """A game's lesson with what it cost and what to do next time, or else why it has none."""

    heading: str
    text: str
    advice: str | None = None


def label(review: GradedReview, row: int) -> str:
    """What stands beside a row, counted from 0."""
    turn = review.turns[row]
    if row == 0 and turn.verdict not in GRAVE:
        return f"opener, {ordinal(review.opener_rank)}" if review.opener_rank else "opener"
    return (
        "lucky win"
        if is_win(turn.pattern) and turn.verdict not in (*FINE, ILLEGAL)
        else turn.verdict
    )


def moral(review: GradedReview) -> Moral:
    if review.lesson is None:
        return _praise(review)
    row, turn = review.lesson.row, review.turns[review.lesson.row - 1]
    habit = turn.habit or Habit.SPLIT
    if habit is Habit.SPLIT and sum(turn.groups) > FEW:  # too many to list
        habit = Habit.RARE
    advice = ADVICE[habit].format(opener=review.position.dictionary.capitals(turn.better or ""))
    heading, words = f"Row {row} {_harm(turn, review.mode)}.", review.position.dictionary
    if turn.guess == turn.familiar_best:
        return Moral(heading, f"{review.lesson.text} No everyday word was better than yours.")
    looks_likelier = turn.better in (known := familiar_words(words)) and turn.guess not in known
    if habit is Habit.UNLIKELY and turn.guess in words.answers and not looks_likelier:
        return Moral(heading, review.lesson.text)  # nothing in such a word could have warned them
    return Moral(heading, review.lesson.text, advice)


def _harm(turn: GradedTurn, mode: Mode) -> str:
    if turn.verdict == ILLEGAL:
        return f"broke the rules of {mode} mode"
    if turn.best_win_chance - turn.win_chance > SHOWN_RISK:
        chances = percent(turn.best_win_chance), percent(turn.win_chance)
        return "cut your chance to win from {} to {}".format(*chances)
    if is_win(turn.pattern) or turn.loss < min(_PARTS) / 2:
        is_risky = turn.best_win_chance - turn.win_chance > NOTABLE_RISK
        return "ran a small risk of losing" if is_risky else "was not your best chance"
    nearest = min(_PARTS, key=lambda part: abs(part - turn.loss))
    cost = _PARTS[nearest] if turn.loss < 1.15 else f"{turn.loss:.1f} guesses"
    return f"cost you {cost}"


def _praise(review: GradedReview) -> Moral:
    if len(review.turns) == 1:
        return Moral("Only the opener was played.", "So the skill is that of the opener.")
    heading = "You played perfectly." if review.skill == HIGHEST else "You made no mistake."
    if review.luck_score >= _LUCKY:
        return Moral(heading, "The colours were kind to you as well.")
    if review.luck_score <= _UNLUCKY:
        return Moral(heading, "The colours went against you, so there is nothing to change.")
    return Moral(heading, "Your luck was ordinary, and there is nothing to change.")


def skill(review: GradedReview) -> str:
    """With the mark of an estimate, if it is one."""
    return "~" * (not all(turn.proven for turn in skilled_turns(review.turns))) + str(review.skill)


def crowd_share(review: GradedReview) -> int | None:
    """The per cent whom a win beat, or who lost too.

    Nothing while the game goes on, as it would hint at the answer.
    """
    if (crowd := review.crowd) is None or crowd.beaten is None:
        return None
    share = crowd.beaten if review.won else crowd.distribution[max(crowd.distribution)]
    return min(max(round(100 * share), 1), 99)


def on_crowd(review: GradedReview) -> str | None:
    if review.crowd is None or (share := crowd_share(review)) is None:
        return None
    mode = "" if review.mode is Mode.NORMAL else f" for {review.mode} mode"
    own = f"You beat about {share}% of them" if review.won else f"About {share}% of them lose too"
    return (
        f"Most players take about {review.crowd.mean:.1f} guesses on this word. "
        f"{own}. That is an estimate{mode}."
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


def on_opener(review: GradedReview) -> str | None:
    if not (review.opener_rank and review.openers_ranked):
        return None
    words = review.position.dictionary
    some = "everyday opener" if words.lexicon.language else "popular opener"
    kind = "opener" if review.openers_ranked == len(words) else some
    opener, place = words.capitals(review.turns[0].guess or ""), ordinal(review.opener_rank)
    return f"{opener} ranks {place} of {plural(review.openers_ranked, kind)}."


def on_past_answers(review: Review) -> str | None:
    days = {str(turn.guess).upper(): turn.past_answer for turn in review.turns}
    dated = [f"{word} ({day.day} {day:%b %Y})" for word, day in days.items() if day]
    return f"The NYT had already used {listing(dated)}." if dated else None


def on_line(review: GradedReview) -> str | None:
    """The title of the best familiar play, unless that is the game itself."""
    if review.line is None or review.line == tuple(turn.guess for turn in review.turns):
        return None
    opener = review.position.dictionary.capitals(review.turns[0].guess or "")
    title = f"The best everyday play from {opener}"
    if review.line[-1] != review.answer:
        return f"{title}, though it loses this time"
    return title + ", though slower this time" * (
        review.won and len(review.line) > len(review.turns)
    )
