"""Choosing a certificate's claims. The checker says what is missing, and the solver what is true.

Nothing here has to be trusted: a wrong claim only makes a certificate that is refused.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Lock
from typing import NamedTuple

import numpy as np

from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.engine.search.memo import Memo, new_memo
from scoredle.engine.search.state import NONE, NORMAL
from scoredle.engine.search.worker import FULL, Path, Worker
from scoredle.errors import TooLargeError
from scoredle.files import FilePath
from scoredle.game.position import Position
from scoredle.notices import Kind, notify
from scoredle.parallel import side_by_side
from scoredle.progress import Progress, Stop
from scoredle.solver.limits import Limits
from scoredle.solver.tables import PositionTable, pack
from scoredle.solver.workers import Threads
from scoredle.trees.certificates import header_for, spelled, write_certificate
from scoredle.trees.checker import MAX_CLAIMS, RefusalError, Rules, Situation, key_of
from scoredle.trees.tree import Tree, cost_of

_CLAIM_BYTES = 400
_TRAP_SIZE, _TRAP_DANGER = 60, 0.2  # as in the search
_ANY = np.array([NONE])

_Moves = tuple[tuple[int, int], ...]  # as a Path, but by the checker's numbers


def checkers_game(position: Position, guess: str | None = None) -> Rules:
    """Raises TooLargeError if the checker would refuse any certificate for this position."""
    try:
        return Rules(header_for(position, guess))
    except RefusalError as error:
        raise TooLargeError(f"No certificate could be checked here: {error}") from None


def certify(path: FilePath, game: Rules, workers: Threads, limits: Limits, tree: Tree) -> bool:
    """Write the proof that `tree` is the best. After a stop or at a limit, give False instead."""
    position = workers.table.position
    claims, scans = _Claims(game, workers.table, limits.memory), new_memo(limits.memory // 4)
    cost, guesses = pack(cost_of(tree, position.dictionary)), game.first_guesses()
    open_guesses = SimpleQueue[tuple[int, int]]()
    for pair in _lacking(game, game.start, guesses, cost):
        open_guesses.put(pair)

    def serve(number: int, is_cancelled: Stop) -> bool:
        prover = _Prover(claims, workers, number, scans, is_cancelled)
        with suppress(_StoppedError):
            with suppress(Empty):
                while True:
                    prover.refute(game.start, (), *open_guesses.get_nowait())
            return True
        return False

    def should_stop() -> bool:
        if limits.progress:
            note = f"guesses certified, with {len(claims.made):,} claims"
            limits.progress(Progress(len(guesses) - open_guesses.qsize(), len(guesses), note))
        return limits.should_stop()

    threads = len(workers.workers)
    if is_whole := all(list(side_by_side(serve, range(threads), threads, should_stop))):
        write_certificate(path, game.header, tree, claims.lines())
    elif claims.is_full:
        notify(Kind.TOO_MANY_CLAIMS, claims=len(claims.made) - 1)
    return is_whole


def _lacking(game: Rules, node: Situation, guesses: Ints, bound: int) -> Iterator[tuple[int, int]]:
    """Each guess whose floor is below the bound, and by how much."""
    lacks = bound - game.floors(node, guesses)
    return zip(guesses[lacks > 0].tolist(), lacks[lacks > 0].tolist(), strict=True)


class _StoppedError(Exception):
    pass


@dataclass(eq=False)
class _Branch:
    """What follows a guess. Its cost is `shown` by claims, and `known` to the solver, at least."""

    node: Situation
    moves: _Moves
    key: bytes
    floor: int
    shown: int
    known: int


class _Claim(NamedTuple):
    moves: _Moves
    bound: int
    gain: int  # above the floor


class _Claims:
    """The claims that are proven so far, by the keys of their positions. Threads share them."""

    def __init__(self, game: Rules, table: PositionTable, memory: int) -> None:
        self.game, self.made = game, dict[bytes, _Claim]()
        self._most, self._lock = min(memory // _CLAIM_BYTES, MAX_CLAIMS), Lock()
        words = map(spelled, table.words(np.arange(len(table.word_of))))
        numbers = {word: number for number, word in enumerate(words)}
        self._guess_of = [numbers.get(word, NONE) for word in game.words]
        self._answer_of = table.answer_of[self._guess_of].tolist()

    def path(self, group: _Branch) -> Path:
        return tuple((self._guess_of[guess], self._answer_of[one]) for guess, one in group.moves)

    def gain(self, key: bytes) -> int:
        return self.made[key].gain if key in self.made else 0

    def group(self, node: Situation, key: bytes, moves: _Moves, guess: int) -> _Branch:
        shown = (floor := self.game.floor(node)) + self.gain(key)
        return _Branch(node, (*moves, (guess, node.answers[0])), key, floor, shown, shown)

    def add(self, group: _Branch) -> None:
        with self._lock:
            if (gain := group.known - group.floor) > self.gain(group.key):
                self.made[group.key] = _Claim(group.moves, group.known, gain)
        group.shown = group.known
        if self.is_full:
            raise _StoppedError

    @property
    def is_full(self) -> bool:
        return len(self.made) > self._most

    def lines(self) -> Iterator[str]:
        game = self.game
        for moves, bound, _ in sorted(self.made.values()):
            clues = (f"{game.words[guess]}={game.colours(guess, one)}" for guess, one in moves)
            yield " ".join([*clues, *map(str, divmod(bound, LOSS))])


class _Prover:
    """One thread's part."""

    def __init__(
        self, claims: _Claims, workers: Threads, number: int, scans: Memo, stop: Stop
    ) -> None:
        self._claims, self._game, self._stop = claims, claims.game, stop
        self._has_traps = workers.table.mode != NORMAL
        self._searcher = workers.workers[number]
        self._searcher.begin(FULL, lambda done: 0 if stop() else UNLIMITED)
        # It never searches and has a memo of its own, so its bounds follow from floors alone.
        self._scanner = Worker(workers.table, number, scans)

    def refute(self, node: Situation, moves: _Moves, guess: int, lack: int) -> None:
        """Add claims on a guess's groups until they lie `lack` above their floors."""
        if self._stop():
            raise _StoppedError
        # The floor of one or two answers is their cost, so they need no claim.
        nodes = {key_of(then): then for then in self._game.split(node, guess, 3)}
        if sum(map(self._claims.gain, nodes)) >= lack:
            return
        groups = [self._claims.group(then, key, moves, guess) for key, then in nodes.items()]
        groups.sort(key=lambda group: -len(group.node.answers))
        lack -= sum(group.shown - group.floor for group in groups)

        # The cheapest claims are those that need no others.
        for group in groups:
            if lack > 0 and group.shown == group.floor:
                group.known = self._scanned(group)
                lack -= group.known - group.shown
                self._claims.add(group)
        if lack <= 0:
            return
        self._share_out(groups, self._find_losses(groups, lack))
        for group in (group for group in groups if group.known > group.shown):
            guesses = self._game.legal(group.node)
            for pair in _lacking(self._game, group.node, guesses, group.known):
                self.refute(group.node, group.moves, *pair)
            self._claims.add(group)

    def _find_losses(self, groups: list[_Branch], lack: int) -> int:
        """Raise what is `known` by lost games alone, and give what still lacks.

        A claim of some losses and a low total needs far fewer others than one of the true cost.
        """
        if not (self._has_traps or lack > LOSS // 2):
            return lack
        for group in sorted(groups, key=self._danger, reverse=True):
            is_trap = len(group.node.answers) <= _TRAP_SIZE and self._danger(group) > _TRAP_DANGER
            if lack > 0 and (wanted := max((lack + LOSS // 2) // LOSS, is_trap)):
                before = group.known // LOSS
                if (lost := self._cost(group, (before + wanted) * LOSS) // LOSS) > before:
                    bound = lost * LOSS + self._scanned(group) % LOSS
                    lack, group.known = lack + group.known - bound, bound
        return lack

    def _share_out(self, groups: list[_Branch], lack: int) -> None:
        """Raise what is `known` by `lack` in all. Claims far below the true cost are cheapest."""
        gaps = {group: self._likely_gap(group) for group in groups} if lack > 0 else {}
        while lack > 0:
            assert gaps, "the solver's values contradict each other"
            rest = sum(gaps.values())
            for group, gap in sorted(gaps.items(), key=lambda pair: -pair[1]):
                if lack > 0:
                    limit = group.known + min(int(lack * gap / max(rest, gap)) + 1, lack)
                    if (cost := self._cost(group, limit)) < limit:
                        del gaps[group]
                    lack, group.known, rest = lack + group.known - cost, cost, rest - gap

    def _cost(self, group: _Branch, limit: int) -> int:
        """Its true cost, or `limit` if that is less."""
        path = self._claims.path(group)
        costs, finished = self._searcher.try_guesses(path, _ANY, np.array([limit]), False)
        if not finished:
            raise _StoppedError
        return min(int(costs[0]), limit)

    def _scanned(self, group: _Branch) -> int:
        return self._scanner.bound(self._claims.path(group))[0]

    def _likely_gap(self, group: _Branch) -> float:
        """The search's own rule of thumb, as is `_danger`."""
        weight = int(self._game.weights[group.node.answers].sum())
        return weight * min(max(group.shown % LOSS / weight - 2, 0.01), 1) ** 4

    def _danger(self, group: _Branch) -> float:
        weight = int(self._game.weights[group.node.answers].sum())
        return (weight / max(3 * weight - group.shown % LOSS, 1)) ** 2 / len(group.node.answers)
