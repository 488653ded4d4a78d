"""Where a position's table would be too large, the entropy bot's games stand in for a search."""

from collections.abc import Sequence

from scoredle.game.position import Position
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.greedy import MEASURES, greedy_strategy, rank_guesses
from scoredle.solver.limits import Limits
from scoredle.solver.queries import Played, Query
from scoredle.solver.searches import book_trees, value_of
from scoredle.trees.games import play_tree
from scoredle.trees.tree import Tree

_LOOKED_AT = 1000  # guesses, for the best among some words


def answer(query: Query, limits: Limits) -> list[Value]:
    position = query.position
    if isinstance(query, Played):
        guesses, top = [query.guess], 1
    elif query.among is None:
        top = query.top
        guesses = rank_guesses(position, MEASURES["entropy"], top, limits.threads)
        guesses += (tree.guess for tree in book_trees(position, limits))
    else:
        ranked = rank_guesses(position, MEASURES["entropy"], _LOOKED_AT, limits.threads)
        guesses, top = [word for word in ranked if word in query.among][:1], 1
    values = (Value(word, strategy(position, limits, [word])[1]) for word in dict.fromkeys(guesses))
    return sorted(values, key=lambda value: value.cost)[:top]


def strategy(position: Position, limits: Limits, opening: Sequence[str]) -> tuple[Tree, Bounds]:
    own = play_tree(position, greedy_strategy(MEASURES["entropy"], limits.threads), opening)
    booked = (tree for tree in book_trees(position, limits) if list(opening) in ([], [tree.guess]))
    tree = min([*booked, own], key=lambda tree: value_of(tree, position).cost)
    return tree, value_of(tree, position).bounds
