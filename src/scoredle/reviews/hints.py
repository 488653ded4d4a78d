"""The best next guesses."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import scoredle
from scoredle.bots.strategies import OPTIMAL, suggest
from scoredle.bots.suggestions import Suggestion, ValuedSuggestion, describe_value
from scoredle.errors import ScoredleError
from scoredle.game.adversary import Adversary
from scoredle.game.boards import AnyPosition, Boards, open_boards
from scoredle.game.match import Match
from scoredle.game.position import unfinished
from scoredle.phrases import counts, ordinal
from scoredle.progress import Stop
from scoredle.results import result
from scoredle.reviews.verdicts import NOTABLE_RISK
from scoredle.rules.clues import best_colours
from scoredle.rules.letters import letters_of
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.analysis import Analysis
from scoredle.solver.limits import Limits, budget_for

_ADVERSARY_SECONDS = 4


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
    `familiar` is the best guess that most players know, from the strategy `optimal` on one board.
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
    familiar: ValuedSuggestion | None = None


def hint(
    position: AnyPosition | None = None,
    strategy: str = OPTIMAL,
    *,
    top: int = 5,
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
    if strategy == OPTIMAL and not isinstance(position, Boards):
        values = (analysis := Analysis(limits)).best(position, top)
        suggestions: list[Suggestion] = [describe_value(position, value) for value in values]
        familiar = describe_value(position, analysis.familiar(position, values))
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
    """The guess to offer a player: the familiar one, unless it risks the game."""
    best, familiar = found.suggestions[0], found.familiar
    if familiar and isinstance(best, ValuedSuggestion):
        return familiar if best.win_chance - familiar.win_chance <= NOTABLE_RISK else best
    return best


def nudges(position: AnyPosition, **limits: Any) -> Iterator[str]:
    """Ever stronger hints, for those who want no spoiler: the count, a letter, then the word.

    `limits` are those of `hint`: `stop`, `memory` and `threads`.
    """
    return nudges_towards(position, lambda: lead(hint(position, top=1, **limits)).guess)


def game_nudges(game: Match, limits: Limits) -> list[str]:
    """As `nudges`, but against the adversary they lead to the shortest win."""

    def best_guess() -> str:
        if isinstance(game, Adversary):
            return quick_win(game, limits).line[0]
        return lead(hint_within(game.position, OPTIMAL, 1, limits)).guess

    return list(nudges_towards(game.position, best_guess))


def quick_win(game: Adversary, limits: Limits) -> "scoredle.ShortestWin":
    """The shortest win that is found in the time that a player will wait."""
    return scoredle.solve_adversary(
        game.position, seconds=_ADVERSARY_SECONDS, stop=limits.stop, threads=limits.threads
    )


def nudges_towards(position: AnyPosition, best_guess: Callable[[], str]) -> Iterator[str]:
    position = unfinished(position, Boards)
    numbered = [(number, board) for number, board in enumerate(position.boards, 1) if not board.won]
    number, nearest = min(numbered, key=lambda pair: len(pair[1].candidates))
    which = f"Board {number} is nearest: " if len(position.boards) > 1 else ""
    yield f"{which}{counts(nearest.valid_count, nearest.likely_count)}."
    best = letters_of(guess := best_guess())
    tried = best_colours(nearest.clues)
    letter = next((letter for letter in best if letter not in tried), best[0])
    capitals = position.dictionary.capitals
    name = "A good guess" if len(position.boards) == 1 else "The bot's guess"
    yield f"{name} has {capitals(letter)} as its {ordinal(best.index(letter) + 1)} letter."
    yield f"{name} is {capitals(guess)}."
