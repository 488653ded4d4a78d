"""Answering questions by root searches, started from the books' trees for like positions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.worker import FULL
from scoredle.game.position import Position
from scoredle.parallel import Budget
from scoredle.rules.modes import Mode
from scoredle.solver.book import Book, related_books
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits
from scoredle.solver.root import BestGuesses, OpeningSearch
from scoredle.solver.workers import Task, TaskResult, Threads
from scoredle.trees.tree import Tree, cost_of

_BATCH = 64  # guesses
_MANY = 1000  # answers
_RIVALS_WORK = 1_000_000_000  # to find a better opener; proving that none is would take far more
_NEWCOMERS = 5  # openers of high merit that get a chance beside the books' own


def best(
    workers: Threads, limits: Limits, top: int, among: frozenset[str] | None = None
) -> list[Value]:
    table, position = workers.table, workers.table.position
    books = [] if limits.work is None or position.clues else related_books(position)
    if top == 1 and (opener := _usual_opener(position, books, among)):
        return played(workers, limits, opener, {})
    useful = None
    if among is not None:
        is_among = table.is_among(among)
        if not (useful := table.words(table.useful_guesses[is_among[table.useful_guesses]])):
            return []
    known = [value_of(tree, position) for tree in book_trees(position, limits)]
    if not books or len(table.weights) < _MANY:
        ties = table.players_ties
        return BestGuesses(workers, limits, useful, top=top, ties=ties, known=known).run()

    # No budget can value all openers, so it goes to the books' and to those of the highest merit.
    ranked = useful or table.words(table.useful_guesses[: 2 * (top + 20)])
    shortlist = _shortlist(position, books, ranked, top, among)
    if among is None:  # valued group by group, one opener sets a tight limit for the rest
        leader = min(known or books[0].openers, key=lambda value: value.cost)
        known += OpeningSearch(workers, limits, [leader.guess]).run()
        limits = replace(limits, work=min(limits.work or 0, top * _RIVALS_WORK))
    shortlist += [one.guess for one in known if among is None or one.guess in among]
    named, ties = sorted(set(shortlist)), table.players_ties
    values = BestGuesses(workers, limits, named, top=top, ties=ties, known=known).run()
    return [replace(value, rivals=None) for value in values]  # nothing is known of the others


def played(
    workers: Threads, limits: Limits, guess: str, known: Mapping[str, Bounds]
) -> list[Value]:
    position, search = workers.table.position, OpeningSearch(workers, limits, [guess], known)
    (value,) = search.run()
    trees = (tree for tree in book_trees(position, limits) if tree.guess == guess)
    upper = min([value.cost, *(value_of(tree, position).cost for tree in trees)])
    # An opener's luck is judged without outlooks, as the shipped values have none.
    outlooks = search.outlooks() if len(position.candidates) < _MANY else None
    return [Value(guess, replace(value.bounds, upper=upper), outlooks=outlooks)]


def all_played(workers: Threads, limits: Limits, words: list[str]) -> list[Value]:
    """The value of each word, the best first. Those that the work does not reach are estimates."""
    table = workers.table
    # If the work runs out, it is the poorest guesses that stay estimates.
    guesses = table.guesses(words)
    guesses = guesses[np.argsort(-table.merits[guesses], kind="stable")]
    lower, upper = np.zeros(len(table.word_of), np.int64), np.full(len(table.word_of), UNLIMITED)

    def record(task: Task, result: TaskResult) -> None:
        lower[task.guesses], upper[task.guesses] = result.lower, result.upper

    for breadth, budget in ((FULL, Budget(limits.work, limits.budget)), (1, Budget())):
        batches = np.array_split(
            left := guesses[upper[guesses] == UNLIMITED], len(left) // _BATCH + 1
        )
        tasks = (Task((), some, upper[some], breadth, whole=True) for some in batches if len(some))
        workers.run(tasks, record, lambda: False, budget)
    return [
        Value(table.word(guess), Bounds(table.unpack(lower[guess]), table.unpack(upper[guess])))
        for guess in guesses[np.lexsort((table.players_ties[guesses], upper[guesses]))].tolist()
    ]


def strategy(workers: Threads, limits: Limits, opening: Sequence[str]) -> tuple[Tree, Bounds]:
    position, leader = workers.table.position, None if opening else best(workers, limits, 1)[0]
    words = [leader.guess] if leader else opening
    (value,) = (search := OpeningSearch(workers, limits, words)).run()
    booked = (tree for tree in book_trees(position, limits) if [tree.guess] == list(words))
    tree = min([*booked, search.tree()], key=lambda tree: value_of(tree, position).cost)
    lower = leader.as_best.lower if leader else value.bounds.lower
    return tree, Bounds(lower, value_of(tree, position).cost)


def book_trees(position: Position, limits: Limits) -> list[Tree]:
    """A search without a budget needs no head start."""
    return (
        [] if limits.work is None else _book_trees(position, position.dictionary.lexicon.base_name)
    )


@lru_cache(maxsize=1)  # each question of a row asks
def _book_trees(position: Position, list_name: str) -> list[Tree]:
    """Equal positions may be on lists of different names, and so have different books."""
    trees = (book.tree_for(position) for book in related_books(position))
    return [tree for tree in trees if tree is not None]


def value_of(tree: Tree, position: Position) -> Value:
    return Value(tree.guess, Bounds.at_most(cost_of(tree, position.dictionary)))


def _usual_opener(
    position: Position, books: list[Book], among: frozenset[str] | None
) -> str | None:
    """Under `history`, that of its book: the days differ too little to be worth a search."""
    for book in books if position.dictionary.lexicon.history else ():
        if book.name.endswith(f"-history-{position.mode}"):
            word = (book.openers[0] if among is None else book.familiar).guess
            return word if among is None or word in among else None
    return None


def _shortlist(
    position: Position, books: list[Book], ranked: list[str], top: int, among: frozenset[str] | None
) -> list[str]:
    if among is None:
        booked = {opener.guess for book in books for opener in book.openers}
    else:
        booked = {book.familiar.guess for book in books} & among
    # Where the mode restricts play, most openers of high merit lose games.
    wanted = top + _NEWCOMERS if position.mode is Mode.NORMAL else top - len(booked)
    return [*booked, *islice((word for word in ranked if word not in booked), max(wanted, 0))]
