"""Checking a strategy file by the plain rules. It shares no code with the search."""

from collections import Counter
from collections.abc import Iterable

from scoredle.errors import ScoredleError, TreeFileError
from scoredle.files import FilePath
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES, ClueLike, check_unfinished
from scoredle.phrases import plural
from scoredle.results import result
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import score
from scoredle.trees.reading import Line, read_tree
from scoredle.words.builtin import DEFAULT_LIST, LIST_NAMES
from scoredle.words.dictionary import Dictionary, spelling_of

_MOST_PROBLEMS = 10


@result
class Verification:
    """The figures cover the lines without a fault. `depth` is the most guesses in any game."""

    ok: bool
    games: int
    total: int
    losses: int
    depth: int
    distribution: dict[int, int]
    problems: tuple[str, ...]


def verify(
    path: FilePath,
    dictionary: Dictionary | None = None,
    clues: Iterable[ClueLike] | None = None,
    *,
    mode: str | None = None,
    max_guesses: int | None = None,
) -> Verification:
    """Replay a tree: each answer reached once, each guess legal, the same clues the same guess.

    A JSON tree names its own position, and the arguments override that.
    Raises TreeFileError if the file cannot be read as a tree at all.
    """
    tree = read_tree(path)
    if dictionary is None and tree.words not in (None, *LIST_NAMES):
        raise TreeFileError(f"{path} is for the word list {tree.words}: give its options again")
    position = Position(
        Dictionary.builtin(tree.words or DEFAULT_LIST, tree.length)
        if dictionary is None
        else dictionary,
        tree.clues if clues is None else clues,
        mode=mode or tree.mode or Mode.NORMAL,
        max_guesses=(tree.max_guesses or DEFAULT_MAX_GUESSES)
        if max_guesses is None
        else max_guesses,
    )
    check_unfinished(position.clues, position.max_guesses)
    return _Replay(position).check(tree.lines)


class _FaultError(ScoredleError):
    """What is wrong with a line."""


class _Replay:
    def __init__(self, position: Position) -> None:
        self.position = position
        dictionary = position.dictionary
        self.answers = self._fitting(dictionary.answers) or self._fitting(dictionary.words)
        self.reached_at: dict[str, str] = {}
        self.played_after: dict[tuple[Clue, ...], tuple[str, str]] = {}

    def check(self, lines: list[Line]) -> Verification:
        left = self.position.guesses_left
        costs, problems = [], []
        for line in lines:
            try:
                self._replay(line)
                costs.append(min(len(line.words), left + 1))
            except ScoredleError as fault:
                problems.append(f"{line.place}: {fault}")
        if len(problems) > _MOST_PROBLEMS:
            problems[_MOST_PROBLEMS:] = [
                f"and {len(problems) - _MOST_PROBLEMS:,} more faulty lines"
            ]
        if missing := sorted(self.answers - self.reached_at.keys()):
            some = " ".join(missing[:_MOST_PROBLEMS]) + " ..." * (len(missing) > _MOST_PROBLEMS)
            problems.append(f"{plural(len(missing), 'answer')} never reached: {some}")
        return Verification(
            ok=not problems,
            games=len(costs),
            total=sum(costs),
            losses=costs.count(left + 1),
            depth=min(max(costs, default=0), left),
            distribution=dict(sorted(Counter(cost for cost in costs if cost <= left).items())),
            problems=tuple(problems),
        )

    def _fitting(self, words: Iterable[str]) -> set[str]:
        clues = self.position.clues
        return {
            word for word in words if all(score(guess, word) == shown for guess, shown in clues)
        }

    def _replay(self, line: Line) -> None:
        if line.fault or not line.words:
            raise _FaultError(line.fault or "there is no word")
        dictionary = self.position.dictionary
        lookup, capitals = dictionary.lookup, dictionary.capitals
        answer = lookup(line.words[-1])
        if answer not in self.answers:
            raise _FaultError(f"it ends in {capitals(answer)}, which is not a possible answer")
        if answer in self.reached_at:
            raise _FaultError(f"{capitals(answer)} was reached before ({self.reached_at[answer]})")
        self.reached_at[answer] = line.place
        words = [lookup(word) for word in line.words]
        if answer in words[:-1]:
            raise _FaultError(f"play goes on after the answer {capitals(answer)}")
        for guess, claimed in zip(words, line.patterns, strict=False):
            if claimed != (shown := score(guess, answer)):
                raise _FaultError(f"{capitals(guess)} shows {shown}, not {claimed}")
        clues = self.position.clues
        for guess in words[: self.position.guesses_left]:
            if reason := why_illegal(guess, clues, self.position.mode, spelling_of(dictionary)):
                raise _FaultError(f"{capitals(guess)} is illegal: {reason}")
            usual, place = self.played_after.setdefault(clues, (guess, line.place))
            if guess != usual:
                raise _FaultError(
                    f"it plays {capitals(guess)} where the same clues led to "
                    f"{capitals(usual)} ({place})"
                )
            clues += (Clue(guess, score(guess, answer)),)
