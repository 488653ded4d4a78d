"""The engine, which says what any move costs."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Lock

from scoredle.errors import ArgumentError, ContradictionError, ScoredleError, expect
from scoredle.game.position import Position, is_bots_guess, unfinished
from scoredle.game.state import admitting
from scoredle.results import result
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import score
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.bounds import Value, regret
from scoredle.solver.evaluator import Evaluator, weigh_against
from scoredle.solver.limits import Limits, budget_for
from scoredle.solver.table_cache import TableCache
from scoredle.words.dictionary import with_likely


@result
class Move:
    """A guess against the `best` one. If a `problem` kept it from being played, the rest is None.

    `expected` counts this guess and those after it, with the best play. `loss` is how many more
    that is than with the best guess, and `regret` adds three for each game that it loses too.
    """

    guess: str
    problem: str | None = None
    expected: float | None = None
    win_chance: float | None = None
    best: str | None = None
    loss: float | None = None
    regret: float | None = None
    proven: bool | None = None


class Engine:
    """Values moves in any positions, and keeps its tables and memo between calls.

    Threads that share an engine take turns, and another process gets an empty one of its own.
    """

    def __init__(self, *, threads: int | None = None, memory: int = DEFAULT_MEMORY) -> None:
        # The tables and the memo may each take a limit's memory, and the workers' logs some more.
        self._limits = Limits(threads=threads, memory=expect(memory, int, "memory") * 2 // 5)
        self._states: dict[int, tuple[Lock, dict[Mode, Evaluator], TableCache]] = {}

    def __getstate__(self) -> dict[str, object]:
        return {"_limits": self._limits, "_states": {}}

    def best(self, position: Position | None = None) -> Move:
        """The best guess. Of equal ones, it is a familiar word if any is."""
        with self._evaluating(position := unfinished(position)) as evaluator:
            (best,) = evaluator.best(position)
        return _move(position, best, best)

    def move(self, position: Position, guess: str) -> Move:
        """A guess that cannot be played is no error: its move names the `problem`."""
        position = admitting(expect(position, Position, "position"), guess)
        try:
            word = position.check_guess(guess)
        except ScoredleError as error:
            return Move(guess, str(error))
        with self._evaluating(position) as evaluator:
            (best,) = evaluator.best(position)
            played = best if word == best.guess else evaluator.played(position, word)
        return _move(position, played, best)

    def moves(self, position: Position | None = None) -> tuple[Move, ...]:
        """Every legal guess, the best first."""
        with self._evaluating(position := unfinished(position)) as evaluator:
            (best,) = evaluator.best(position)
            others = (one for one in evaluator.all_played(position) if one.guess != best.guess)
            values = sorted([best, *others], key=lambda value: value.cost)
        # Where the best is only an estimate, another may have turned out better.
        rival = next(value for value in values if is_bots_guess(position, value.guess))
        _, best = weigh_against(position, rival, best)
        return tuple(_move(position, value, best) for value in values)

    def game(
        self, guesses: Iterable[str], answer: str, start: Position | None = None
    ) -> tuple[Move, ...]:
        """A move for each guess of a transcript. One with a `problem` takes no turn."""
        if isinstance(guesses, str):
            raise ArgumentError(f"Give a list of guesses, not {guesses!r:.40}")
        start = admitting(unfinished(start), expect(answer, str, "answer"))
        position, answer = _before_game(start, answer)
        moves = []
        for guess in guesses:
            moves.append(move := self.move(position, guess))
            if move.problem is None:
                position = position.after(move.guess, score(move.guess, answer))
        return tuple(moves)

    @contextmanager
    def _evaluating(self, position: Position) -> Iterator[Evaluator]:
        # A fork may catch another thread in the middle of a search, so a child starts afresh.
        state = self._states.get(os.getpid()) or (Lock(), {}, TableCache(expects_many=True))
        lock, evaluators, tables = self._states.setdefault(os.getpid(), state)
        with lock:
            if position.mode not in evaluators:
                limits = replace(self._limits, work=budget_for(position))
                evaluators[position.mode] = Evaluator(limits, tables)
            yield evaluators[position.mode]


def _before_game(start: Position, typed: str) -> tuple[Position, str]:
    """As in a review, an answer that is not among the likely words is added to them."""
    dictionary, answer = start.dictionary, start.dictionary.lookup(typed)
    if any(score(guess, answer) != pattern for guess, pattern in start.clues):
        raise ContradictionError(f"The answer {dictionary.capitals(answer)} does not fit the clues")
    if (wider := with_likely(dictionary, [answer])) is dictionary:
        return start, answer
    return Position(wider, start.clues, mode=start.mode, max_guesses=start.max_guesses), answer


def _move(position: Position, value: Value, top: Value) -> Move:
    played, best = weigh_against(position, value, top)
    cost, least = played.cost, best.cost
    loss = (cost.total - least.total) / cost.weight
    return Move(
        guess=played.guess,
        expected=cost.mean,
        win_chance=cost.win_chance,
        best=best.guess,
        loss=loss,
        regret=regret(loss, (cost.losses - least.losses) / cost.weight),
        proven=played.bounds.exact and best.as_best.exact,
    )
