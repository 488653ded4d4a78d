"""Hints that help without telling: the situation, then a plan, then letters, and last a word."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, islice, pairwise
from typing import Any, NamedTuple

from scoredle.bots.strategies import OPTIMAL
from scoredle.game.boards import AnyPosition, Boards
from scoredle.game.match import Adversary
from scoredle.game.position import Position, bot_guesses, unfinished
from scoredle.hints.hints import LISTED, hint_within, lead, quick_win
from scoredle.phrases import counts, listing, ordinal, plural
from scoredle.reviews.grades import FINE, verdict_on
from scoredle.reviews.situations import VOWELS, family_of, has_double, shape_of, untried
from scoredle.rules.letters import letters_of
from scoredle.solver.bounds import Value
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits, budget_for
from scoredle.solver.table_cache import TableCache
from scoredle.trees.tree import Cost
from scoredle.words.familiar import by_usage, familiar_words, knows_familiarity

_FIRST_THOUGHTS = 3  # the commonest words that obey a nudge, which must all be good
_CLOSE = 0.06  # guesses more than the word that the nudges lead to
_MOST_LETTERS = 3  # where no search says how many are needed
_WORK_TO_COMPARE = 100_000_000  # an estimate will do, and there may be dozens
_MOST_COMPARED = 30  # sets of letters, which is all that five letters have


class Nudge(NamedTuple):
    """`allows` says whether a word obeys it. A `warning` goes at the end of the nudge before."""

    text: str
    allows: Callable[[str], bool] = lambda word: True
    warning: str = ""


def nudges(position: AnyPosition, *, strategy: str = OPTIMAL, **limits: Any) -> Iterator[str]:
    """Ever stronger hints, for those who want no spoiler. Only the last names a word.

    `strategy` is that of `hint`, and so are the `limits`: `stop`, `memory` and `threads`.
    """
    return iter(nudges_within(position, strategy, Limits(**limits)))


def nudges_within(game: AnyPosition | Adversary, strategy: str, limits: Limits) -> list[str]:
    steps = [*ladder(game, limits, strategy), Nudge("")]
    return [f"{step.text} {then.warning}".strip() for step, then in pairwise(steps)]


def ladder(game: AnyPosition | Adversary, limits: Limits, strategy: str = OPTIMAL) -> list[Nudge]:
    """Against the adversary it leads to the shortest win."""
    position = unfinished(game.position if isinstance(game, Adversary) else game, Boards)
    news = ""
    if isinstance(game, Adversary):
        word, *others = quick_win(game, limits).line
        news = f" You can win with {plural(len(others) + 1, 'more guess', 'more guesses')}."
    else:
        word = lead(hint_within(position, strategy, LISTED, limits)).guess
        if isinstance(position, Position) and position.clues and strategy == OPTIMAL:
            return _judged_ladder(position, word, limits)
    numbered = [(number, board) for number, board in enumerate(position.boards, 1) if not board.won]
    number, nearest = min(numbered, key=lambda pair: len(pair[1].candidates))
    which = f"Board {number} is nearest: " if len(position.boards) > 1 else ""
    letters = untried(nearest, word)[:_MOST_LETTERS]
    step = _with_letters(nearest, letters) if letters else _with_place(nearest, word, 0)
    return [
        Nudge(f"{which}{counts(nearest.valid_count, nearest.likely_count)}.{news}"),
        _warned(nearest, step, nearest.candidates if word in nearest.candidates else ()),
        _naming(nearest, word),
    ]


def _judged_ladder(position: Position, word: str, limits: Limits) -> list[Nudge]:
    evaluator = Evaluator(replace(limits, work=budget_for(position)), tables := TableCache())
    (best,) = evaluator.best(position)
    fitting = familiar_words(position.dictionary).intersection(position.candidates)
    if word not in position.candidates and fitting:
        # Nobody is told to probe while a word that fits would be a good guess.
        for value in evaluator.best_among(position, fitting):
            word = value.guess if verdict_on(position, value, best) in FINE else word
    return [*steps_towards(position, word, best, limits, tables), _naming(position, word)]


def steps_towards(
    position: Position, word: str, best: Value, limits: Limits, tables: TableCache
) -> list[Nudge]:
    """No step is given that would lead a player from a good guess to a bad one."""
    likely, legal = position.probabilities, set(bot_guesses(position))
    known = familiar_words(position.dictionary) & legal
    if word in likely:
        plan = Nudge("Go for it: play a word that could be the answer.", likely.__contains__)
    else:
        text = "Probe: play a word that cannot be the answer, but tests several letters at once."
        plan = Nudge(text, lambda other: other not in likely)
    pool = list(filter(plan.allows, by_usage(position.dictionary, known | {word})))
    quick = Evaluator(replace(limits, work=_WORK_TO_COMPARE), tables)
    value_of = cache(partial(quick.played, position))
    steps = [plan]
    if letters := _safest(_letter_steps(position, word), pool, value_of, value_of(word).cost):
        steps.append(_warned(position, letters, filter(plan.allows, likely)))
    unaided = by_usage(position.dictionary, known.intersection(position.valid)) or [*likely]
    before, after = (verdict_on(position, value_of(one[0]), best) for one in (unaided, pool))
    if before in FINE and after not in FINE:  # the plan by itself would mislead
        steps = [_together(*steps)] if letters else []
    count = Nudge(f"{counts(position.valid_count, position.likely_count)}.")
    if facts := _situation(position, word):
        steps.insert(0, _together(count, Nudge(facts)))
    elif steps and not steps[0].warning:  # the counts alone would be no news
        steps[0] = _together(count, steps[0])
    else:
        steps.insert(0, count)
    return steps


def _together(first: Nudge, second: Nudge) -> Nudge:
    text = f"{first.text} {second.text}"
    return Nudge(text, lambda word: first.allows(word) and second.allows(word), second.warning)


def _situation(position: Position, word: str) -> str:
    """Doubles and vowels are only named if the word that the nudges lead to has them too."""
    words, facts = position.candidates, []
    if family := family_of(position):
        place, some = shape_of(family).index("?"), "They" if len(family) == len(words) else "Many"
        facts.append(f"{some} differ only in their {ordinal(place + 1)} letter.")
    traits: dict[str, Callable[[str], object]] = {"a double letter": has_double}
    if knows_familiarity(position.dictionary):
        traits["a vowel that you have not tried"] = lambda w: VOWELS & {*untried(position, w)}
    for name, has in traits.items():
        if has(word) and (share := len(list(filter(has, words))) / len(words)) > 0.5:
            some = "Most have" if share < 1 else "All have" if words[1:] else "That one has"
            facts.append(f"{some} {name}.")
    return " ".join(facts)


def _letter_steps(position: Position, word: str) -> Iterator[Nudge]:
    """The ways to point towards a word, those that tell least first."""
    letters, most = untried(position, word), min(position.dictionary.length - 1, _MOST_LETTERS + 1)
    idle = set(letters).difference(*map(letters_of, position.candidates))
    sets = [some for count in range(most) for some in combinations(letters, count + 1)]
    for some in sorted(sets, key=lambda some: not idle.isdisjoint(some))[:_MOST_COMPARED]:
        yield _with_letters(position, some)
    for place in range(position.dictionary.length):
        if any(letters_of(other)[place] != letters_of(word)[place] for other in position.valid):
            yield _with_place(position, word, place)


def _safest(
    options: Iterable[Nudge], pool: list[str], value_of: Callable[[str], Value], aim: Cost
) -> Nudge | None:
    """The first after which the commonest words of the pool are all nearly as good as `aim`.

    Failing that, one whose very commonest word is.
    """

    def is_close(word: str) -> bool:
        cost = value_of(word).cost
        return cost.losses <= aim.losses and cost.mean <= aim.mean + _CLOSE

    second_best = None
    for option in options:
        first, *others = islice(filter(option.allows, pool), _FIRST_THOUGHTS)
        if is_close(first):
            if all(map(is_close, others)):
                return option
            second_best = option if second_best is None else second_best
    return second_best


def _with_letters(position: Position, letters: Iterable[str]) -> Nudge:
    named = sorted(letters)  # their order in the word would spell it out
    text = listing(map(position.dictionary.capitals, named))
    return Nudge(f"Try a word with {text}.", lambda word: {*named} <= {*letters_of(word)})


def _with_place(position: Position, word: str, place: int) -> Nudge:
    letter = letters_of(word)[place]
    name = position.dictionary.capitals(letter)
    text = f"Try a word with {name} as its {ordinal(place + 1)} letter."
    return Nudge(text, lambda other: letters_of(other)[place] == letter)


def _warned(position: Position, step: Nudge, answers: Iterable[str]) -> Nudge:
    """`answers` are the likely words that the earlier nudges allow."""
    if len(list(filter(step.allows, answers))) != 1:
        return step
    if len(position.candidates) == 1:
        return step._replace(warning="The next nudge gives away part of the answer.")
    return step._replace(warning="The next nudge points to one word, which may be the answer.")


def _naming(position: Position, word: str) -> Nudge:
    warning = "The next nudge names a word" + ", which may be the answer" * (
        word in position.candidates
    )
    if position.candidates == (word,):
        warning = "The next nudge gives away the answer"
    text = f"A good guess is {position.dictionary.capitals(word)}."
    return Nudge(text, word.__eq__, f"{warning}.")
