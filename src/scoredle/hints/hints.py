"""The best next guesses."""

from dataclasses import replace
from typing import cast

import scoredle
from scoredle.bots.strategies import OPTIMAL, best_and_familiar, suggest
from scoredle.bots.suggestions import BoardsSuggestion, Suggestion, ValuedSuggestion
from scoredle.errors import ScoredleError
from scoredle.game.boards import AnyPosition, Boards, open_boards
from scoredle.game.match import Adversary
from scoredle.game.position import Position, unfinished
from scoredle.phrases import percent
from scoredle.progress import Stop
from scoredle.results import result
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.bounds import regret
from scoredle.solver.limits import Limits, budget_for, table_work
from scoredle.words.dictionary import Dictionary, has_usual_guesses
from scoredle.words.familiar import knows_familiarity, with_familiar_guesses

LISTED = 5  # suggestions, of which one leads

_WORTH_A_RARE_WORD, _SHOWN_LOSS = 0.1, 0.005  # guesses
_ADVERSARY_SECONDS = 4

_Valued = ValuedSuggestion | BoardsSuggestion


@result
class BoardCounts:
    """What is left on one board."""

    solved: bool
    valid: int
    likely: int
    probabilities: dict[str, float]


@result
class Hint:
    """`widened`: no likely word fits, so the suggestions plan for the valid ones.

    With several boards the counts add up over the open ones, and only `boards` has probabilities.
    `familiar` is the best guess that most players know, from the strategy `optimal`.
    """

    valid: int
    likely: int
    widened: bool
    strategy: str
    suggestions: tuple[Suggestion, ...]
    prior: str
    prior_note: str
    probabilities: dict[str, float]
    boards: tuple[BoardCounts, ...]
    familiar: ValuedSuggestion | BoardsSuggestion | None


def hint(
    position: AnyPosition | None = None,
    strategy: str = OPTIMAL,
    *,
    top: int = LISTED,
    stop: Stop | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
) -> Hint:
    """The `top` legal guesses, best first. Raises GameOverError if no guess is left to make.

    `optimal` searches for a fixed amount of work, or until `stop()` is true, and marks each
    suggestion as proven or not. On several boards it looks one guess ahead, and proves nothing.
    """
    limits = Limits(stop=stop, threads=threads, memory=memory)
    return hint_within(unfinished(position, Boards), strategy, top, limits)


def hint_within(position: AnyPosition, strategy: str, top: int, limits: Limits) -> Hint:
    if top < 1:
        raise ScoredleError(f"Ask for at least 1 suggestion, not {top}")
    limits = replace(limits, work=budget_for(position))
    if strategy == OPTIMAL:
        suggestions, familiar = best_and_familiar(position, top, limits)
    else:
        suggestions, familiar = suggest(strategy, position, top, limits), None
    boards = tuple(
        BoardCounts(board.won, board.valid_count, board.likely_count, board.probabilities)
        for board in position.boards
    )
    return Hint(
        valid=sum(board.valid for board in boards if not board.solved),
        likely=sum(board.likely for board in boards if not board.solved),
        widened=any(board.widened for board in open_boards(position)),
        strategy=strategy,
        suggestions=tuple(suggestions),
        prior=position.dictionary.prior.name,
        prior_note=position.dictionary.prior.note,
        probabilities=boards[0].probabilities if len(boards) == 1 else {},
        boards=boards,
        familiar=familiar,
    )


def lead(found: Hint) -> Suggestion:
    """The guess to offer a player: the listed one that costs least, or a familiar one near it.

    Perfect play would spend any number of guesses to lose one game less, but a player would not.
    """
    if not found.familiar:
        return found.suggestions[0]
    # On several boards the bot's order also says what must be played now.
    listed = found.suggestions[: 1 if len(found.boards) > 1 else None]
    return min(cast(list[_Valued], [*listed, found.familiar]), key=_cost)


def _cost(one: _Valued) -> float:
    rarity = _WORTH_A_RARE_WORD * (one.is_familiar is False)
    return regret(one.expected, 1 - (one.win_chance or 0)) + rarity


def why_lead(found: Hint, dictionary: Dictionary) -> str | None:
    """What a player should know of the lead, beside its name."""
    if not found.familiar:
        return None
    first, *others = listed = cast(list[_Valued], [lead(found), *found.suggestions])
    best, name = others[0], dictionary.capitals(others[0].guess)
    more, is_rare = first.expected - best.expected, first.is_familiar is False
    if first.win_chance is None and min(one.expected for one in listed) < best.expected:
        return "No guess can be spared, so it must be a word that may solve a board."
    risk = (best.win_chance or 0) - (first.win_chance or 0)
    lost = f", though it loses {percent(risk)} more of the games" * (risk > 0)
    if more <= -_SHOWN_LOSS:
        return (
            "It is an uncommon word. " * is_rare + f"It saves {-more:.2f} guesses on {name}{lost}."
        )
    if is_rare:
        why = "it may be the answer" if first.is_likely else "no familiar word comes near it"
        return f"It is an uncommon word, but {why}."
    if first.guess == best.guess:
        return None
    cost = f"takes {more:.2f} guesses more than" if more >= _SHOWN_LOSS else "is about as good as"
    kind = "is a familiar word" if first.is_familiar else "is on the answer list"
    return f"It {kind}, and {cost} {name}{lost}."


def with_lead(found: Hint) -> list[Suggestion]:
    """The suggestions to show: the best ones, and the lead if it is not among them."""
    first, shown = lead(found), list(found.suggestions)
    return shown + [first] * all(one.guess != first.guess for one in shown)


def quick_win(game: Adversary, limits: Limits) -> "scoredle.ShortestWin":
    """The shortest win that is found while a player waits, in familiar words if they do as well."""
    limits.budget.spend(table_work(game.position))
    end, dictionaries = game.position, [game.position.dictionary]
    if knows_familiarity(end.dictionary) and has_usual_guesses(end.dictionary):
        dictionaries.insert(0, with_familiar_guesses(end.dictionary))
    wins = (
        scoredle.solve_adversary(
            Position(dictionary, end.clues, mode=end.mode, max_guesses=end.max_guesses),
            seconds=_ADVERSARY_SECONDS / len(dictionaries),
            stop=limits.stop,
            threads=limits.threads,
        )
        for dictionary in dictionaries
    )
    *familiar, shortest = wins
    best = min([*familiar, shortest], key=lambda win: win.guesses)
    return replace(best, proven=shortest.proven)
