"""The workers on one position, and the running of them side by side."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

import numpy as np

from scoredle.bots.encoding import encode
from scoredle.bots.games import PlayedGame
from scoredle.engine.arrays import Ints
from scoredle.engine.search.memo import HALT, new_shared
from scoredle.engine.search.state import HARD, NONE, NORMAL, STRICT
from scoredle.engine.search.table import Table, table_bytes
from scoredle.engine.search.worker import Path, Worker
from scoredle.engine.threads import thread_count
from scoredle.errors import TooLargeError
from scoredle.game.position import Position
from scoredle.rules.modes import Mode
from scoredle.sizes import show_size
from scoredle.words.dictionary import Dictionary

_MODES = {Mode.NORMAL: NORMAL, Mode.HARD: HARD, Mode.STRICT: STRICT}
_POLL_SECONDS = 0.05


class Crew:
    """A position's table and memo, with a worker for each thread.

    A `solo` crew has one worker, whose results and work counts are the same on every machine.
    The word `extra` can be tried as a guess even if the mode forbids it.
    """

    def __init__(
        self,
        position: Position,
        *,
        memory: int,
        threads: int | None,
        solo: bool = False,
        extra: str | None = None,
    ) -> None:
        self.position = position
        letters, legal, answers, weights, _ = encode(position)
        numbers = position.dictionary._index.number_of
        playable = legal if extra is None else np.union1d(legal, [numbers[extra]])
        needed = table_bytes(len(answers), len(playable), position.dictionary.length)
        if needed > memory:
            raise TooLargeError(
                f"The exact search needs a table of {show_size(needed)} here, more than the "
                f"{show_size(memory)} allowed: raise --memory, or use fewer answers"
            )
        threads = thread_count(threads)
        workers = 1 if solo else threads
        self.table = Table(
            letters.take(playable, axis=0),
            np.isin(playable, legal),
            np.searchsorted(playable, answers),
            weights,
            mode=_MODES[position.mode],
            left=position.guesses_left,
            workers=workers,
            threads=threads,
        )
        self.word_numbers: Ints = playable[self.table.word_of]
        self._guess_numbers = np.full(len(letters), NONE)
        self._guess_numbers[self.word_numbers] = np.arange(len(playable))
        try:
            self._shared = new_shared(memory)
        except (MemoryError, ValueError):
            raise TooLargeError(f"Cannot reserve {show_size(memory)}: lower --memory") from None
        self.workers = [Worker(self.table, number, self._shared) for number in range(workers)]
        self.workers[0].go_to((), pack=False)  # compiles on this thread, where Ctrl-C is heard

    def word(self, guess: int) -> str:
        return self.position.dictionary.words[int(self.word_numbers[guess])]

    def number(self, word: str) -> int:
        """The search's number for a guess."""
        return int(self._guess_numbers[self.position.dictionary._index.number_of[word]])

    def groups(self, guess: int, answers: Ints) -> list[Ints]:
        """The groups into which a guess splits some answers, less the guess's own."""
        others = answers[answers != self.table.answer_of[guess]]
        labels = self.table.labels[others, guess]
        order = np.argsort(labels, kind="stable")
        cuts = np.flatnonzero(np.diff(labels[order])) + 1
        return np.split(others[order], cuts) if len(others) else []

    def games(
        self, worker: Worker, path: Path, answers: Ints, earlier: tuple[str, ...], guess: int = NONE
    ) -> Iterator[PlayedGame]:
        """The games below a node, with `guess` played there and the worker's choices after it."""
        table = self.table
        if len(path) == table.left:
            yield from (PlayedGame(self.word(table.guess_of[lost]), earlier) for lost in answers)
            return
        if guess == NONE and len(answers) > 2:
            _, guess = worker.best_play(path)
        if guess == NONE:  # a closed form, or all that is left once the worker is halted
            guess = table.guess_of[answers[0]]
        guesses = (*earlier, self.word(guess))
        if table.answer_of[guess] in answers:
            yield PlayedGame(guesses[-1], guesses)
        for group in self.groups(guess, answers):
            yield from self.games(worker, (*path, (guess, group[0])), group, guesses)

    def halt(self) -> None:
        self._shared.signals[HALT] = True

    def run(self, job: Callable[[Worker], None], should_stop: Callable[[], bool]) -> None:
        """Run `job` once on each worker. This thread polls `should_stop`, and halts them on it."""
        signals = self._shared.signals
        signals[HALT] = should_stop()
        try:
            with ThreadPoolExecutor(len(self.workers)) as pool:
                try:
                    running = {pool.submit(job, worker) for worker in self.workers}
                    while running:
                        finished, running = wait(running, _POLL_SECONDS, FIRST_EXCEPTION)
                        for future in finished:
                            future.result()
                        signals[HALT] |= should_stop()
                finally:
                    signals[HALT] = True
        finally:
            signals[HALT] = False


def warm_up(dictionary: Dictionary) -> None:
    """Load the search, or compile it, on this thread, where Ctrl-C is heard."""
    Crew(Position(Dictionary(dictionary.words[:1])), memory=1 << 20, threads=1)
