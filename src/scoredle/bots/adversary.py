"""The shortest win against the adversary.

Its replies are fixed, so this is a search for a path. It gives up the last word only when no other
is left, so a win is a line that leaves one word, and then that word.
"""

import numpy as np

from scoredle.engine.patterns import pattern_table
from scoredle.errors import expect
from scoredle.game.match import least_helpful
from scoredle.game.position import Position, unfinished, word_sets
from scoredle.game.state import NO_LIMIT
from scoredle.progress import Progress, Reporter, Stop
from scoredle.results import result
from scoredle.rules.patterns import as_text
from scoredle.solver.encoding import encode, numbers_of, splits_of
from scoredle.solver.limits import Limits

_MOST_DEAD_ENDS = 50_000


@result
class ShortestWin:
    """`line` wins in `guesses` guesses. `proven`: no shorter one does."""

    guesses: int
    line: tuple[str, ...]
    patterns: tuple[str, ...]
    proven: bool


def solve_adversary(
    position: Position | None = None,
    guess: str | None = None,
    *,
    seconds: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> ShortestWin:
    """Find a shortest win, or the shortest that starts with `guess`, and prove it.

    The position's guess limit and prior play no part. The search ends early, with the shortest win
    so far, after `seconds` or when `stop()` is true.
    """
    given = expect(position or Position(), Position, "position")
    end = unfinished(Position(given.dictionary, given.clues, mode=given.mode, max_guesses=NO_LIMIT))
    search = _LineSearch(Limits(seconds=seconds, stop=stop, threads=threads, progress=progress))
    start = end if guess is None else _play(end, end.check_guess(guess))
    end = start if start.won else search.shortest_win(start)
    line, patterns = zip(*end.clues[len(given.clues) :], strict=True)
    return ShortestWin(len(line), line, patterns, proven=not search.stopped)


def _play(position: Position, guess: str) -> Position:
    """The reply of `worst_pattern`, with the groups counted by the kernel."""
    (letters, _, answers, *_), words = encode(position), position.dictionary
    codes = pattern_table(letters[numbers_of(words, [guess])], letters[answers], threads=1)
    sizes = np.bincount(codes[:, 0])
    largest = np.flatnonzero(sizes == sizes.max())
    return position.after(guess, least_helpful(as_text(code, words.length) for code in largest))


class _LineSearch:
    def __init__(self, limits: Limits) -> None:
        self.stopped = False
        self._limits = limits
        self._breadth = 4  # how many guesses are tried in a turn
        self._cuts = 0  # how often that has left some out
        self._dead_ends: set[tuple[int, ...]] = set()

    def shortest_win(self, start: Position) -> Position:
        # Step 1. Always leaving the fewest words gives a win to improve on.
        best = start
        while len(best.candidates) > 1:
            best = _play(best, self._promising(best, NO_LIMIT)[0])

        # Step 2. Look for a shorter one until a whole search finds none, which is the proof.
        # Short wins mostly lie among the first guesses of each turn, so the search widens slowly.
        while (moves := len(best.clues) - len(start.clues)) > 1 and not self.stopped:
            cuts = self._cuts
            if shorter := self._corner(start, moves - 1, self._limits.progress):
                best = shorter
            elif cuts == self._cuts:
                break
            else:
                self._breadth *= 2
        return _play(best, best.candidates[0])

    def _corner(
        self, position: Position, moves: int, report: Reporter | None = None
    ) -> Position | None:
        """A position with one word left, at most `moves` guesses on, if the breadth finds one."""
        if len(position.candidates) == 1:
            return position
        key = *word_sets(position), moves
        if key in self._dead_ends:
            return None
        cuts, promising = self._cuts, self._promising(position, moves)
        guesses = promising[: self._breadth]
        self._cuts += len(guesses) < len(promising)
        for done, guess in enumerate(guesses):
            if report:
                report(Progress(done, len(guesses), f"guesses tried for a win in {moves + 1}"))
            self.stopped = self.stopped or self._limits.should_stop()
            if self.stopped:
                return None
            if found := self._corner(_play(position, guess), moves - 1):
                return found
        if cuts == self._cuts and not self.stopped and len(self._dead_ends) < _MOST_DEAD_ENDS:
            self._dead_ends.add(key)
        return None

    def _promising(self, position: Position, moves: int) -> list[str]:
        """The guesses that might leave one word within `moves`; those that leave fewest first.

        No later guess makes more groups than the most that one makes here, as its words and the
        legal guesses are among those here. The adversary keeps the largest group, so each later
        guess divides the words by that number at best. A guess that keeps all words is no help.
        """
        _, guesses, answers, *_ = encoded = encode(position)
        splits = splits_of(encoded, guesses, self._limits.threads)
        later = min(moves - 1, len(answers).bit_length())
        most_left = min(int(splits.groups.max()) ** later, len(answers) - 1)
        useful = np.flatnonzero(splits.largest <= most_left)
        order = useful[np.argsort(splits.largest[useful], kind="stable")]
        return [position.dictionary.words[number] for number in guesses[order]]
