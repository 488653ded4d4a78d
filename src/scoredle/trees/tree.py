"""A strategy, written down as the game that it plays against each answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scoredle.phrases import plural
from scoredle.results import records_html, result
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import score
from scoredle.words.dictionary import Dictionary


class Cost(NamedTuple):
    """The games lost, and then the guesses made, against answers that weigh `weight` in all.

    Each game counts as often as its answer weighs, and a lost one adds a guess to the total.
    Costs of one position compare as they should: any loss outweighs any total.
    """

    losses: int
    total: int
    weight: int

    @property
    def mean(self) -> float:
        return self.total / self.weight

    @property
    def win_chance(self) -> float:
        return 1 - self.losses / self.weight


@result
class PlayedGame:
    """The answers of several boards are joined by commas; one solved beforehand is empty."""

    answer: str
    guesses: tuple[str, ...]

    @property
    def won(self) -> bool:
        return all(word in self.guesses for word in self.answer.split(",") if word)

    @property
    def cost(self) -> int:
        """The guesses made, and one more for a loss."""
        return len(self.guesses) + (not self.won)


class Tree(tuple[PlayedGame, ...]):
    """A strategy for one board. It is a sequence of games, and can be walked by `branches`."""

    def __repr__(self) -> str:
        losses, total, _ = cost_of(self)
        return f"<Tree {self.guess}: {plural(len(self), 'game')}, total {total:,}, {losses:,} lost>"

    @property
    def guess(self) -> str:
        """The word to play."""
        return self[0].guesses[0]

    @property
    def wins(self) -> bool:
        """Whether the guess may be the answer."""
        return any(game.answer == self.guess for game in self)

    @property
    def lost(self) -> tuple[str, ...]:
        """The answers that are missed because this is the last guess."""
        return tuple(game.answer for game in self if len(game.guesses) == 1 and not game.won)

    def walk(self) -> Iterator[tuple[tuple[Clue, ...], "Tree"]]:
        """This tree and each below it, depth first, with the clues that lead there."""
        yield (), self
        for pattern, branch in self.branches.items():
            for clues, node in branch.walk():
                yield (Clue(self.guess, pattern), *clues), node

    def _repr_html_(self) -> str:
        parts = sorted(self.branches.items(), key=lambda pair: -len(pair[1]))
        rows = [
            {"guess": self.guess, "pattern": shown, "answers": len(part), "next": part.guess}
            for shown, part in parts
        ]
        return records_html(repr(self)[1:-1], rows)

    @cached_property
    def branches(self) -> dict[str, "Tree"]:
        """How play goes on after each pattern."""
        groups = defaultdict(list)
        for game in self:
            if rest := game.guesses[1:]:
                groups[score(self.guess, game.answer)].append(PlayedGame(game.answer, rest))
        return {pattern: Tree(groups[pattern]) for pattern in sorted(groups)}


def extended(tree: Tree, answers: Sequence[str], max_guesses: int) -> Tree:
    """The tree for more answers. Each is guessed as soon as its game leaves the tree."""
    games, new_moves = list(tree), dict[tuple[tuple[str, str], ...], str]()
    for answer in answers:
        node: Tree | None = tree
        clues: tuple[tuple[str, str], ...] = ()
        guess = None
        while guess != answer and len(clues) < max_guesses:
            guess = node.guess if node else new_moves.setdefault(clues, answer)
            clues += ((guess, pattern := score(guess, answer)),)
            node = node.branches.get(pattern) if node else None
        games.append(PlayedGame(answer, tuple(guess for guess, _ in clues)))
    return Tree(sorted(games, key=lambda game: game.answer)) if answers else tree


def cost_of(games: Sequence[PlayedGame], dictionary: Dictionary | None = None) -> Cost:
    """By the dictionary's prior; without one, each game counts once."""
    answers = [game.answer for game in games]
    weights = [1] * len(games) if dictionary is None else dictionary.weights(answers)
    pairs = list(zip(games, weights, strict=True))
    losses = sum(weight for game, weight in pairs if not game.won)
    return Cost(losses, sum(weight * game.cost for game, weight in pairs), sum(weights))
