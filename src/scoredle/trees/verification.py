"""Checking a strategy file by the plain rules. It shares no code with the search."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scoredle.errors import ScoredleError, TreeFileError
from scoredle.files import FilePath
from scoredle.files.tables import WORD_NAMES
from scoredle.forks import without_forks
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES, ClueLike, check_unfinished
from scoredle.phrases import plural, printable, quoted
from scoredle.progress import Reporter
from scoredle.rules.clues import Clue
from scoredle.rules.letters import is_word, word_length
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import score
from scoredle.trees.reader import MAX_DEPTH, Line, TreeFile, read_tree
from scoredle.trees.results import Verification
from scoredle.trees.tree import PlayedGame, Tree, cost_of
from scoredle.words.builtin import DEFAULT_LIST, LIST_NAMES, list_lengths
from scoredle.words.dictionary import Dictionary

_MOST_PROBLEMS = 10


def verify(
    path: FilePath,
    dictionary: Dictionary | None = None,
    clues: Iterable[ClueLike] | None = None,
    *,
    mode: str | None = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Verification:
    """Replay a tree: each answer reached once, each guess legal, the same clues the same guess.

    A JSON tree names its own position, and the arguments override that.
    Raises TreeFileError if the file cannot be read as a tree at all.

    A certificate has its proof checked too. Any lists and rules that are given must be its own.
    """
    if is_certificate(path):
        with without_forks():
            from scoredle.trees.certificates import verify_certificate  # it loads Numba

        return verify_certificate(path, dictionary, clues, mode, max_guesses, threads, progress)
    return verified(path, dictionary, clues, mode, max_guesses)[0]


def is_certificate(path: FilePath) -> bool:
    """Or what is left of one. No tree is packed with gzip. A pipe could be read only once."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return bool(re.match(rb'\x1f|\{\s*"format":\s*"scoredle-cert', file.read(100)))
    return False


def verified(
    path: FilePath,
    dictionary: Dictionary | None,
    clues: Iterable[ClueLike] | None,
    mode: str | None,
    max_guesses: int | None,
) -> tuple[Verification, Tree, Position]:
    """Also the games of the sound lines, and the position that they start from."""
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
    lines = _own_lines(tree, position, path)
    replay = _Replay(position)
    found = replay.check(lines)
    if not found.ok and (cause := _why_not_understood(lines, position, replay.unread)):
        raise TreeFileError(f"{path} {cause[0]}", setting=cause[1])
    return found, Tree(replay.games), position


def _own_lines(tree: TreeFile, position: Position, path: FilePath) -> list[Line]:
    """The lines without their titles, and without the given clues if they repeat those."""
    lines, dictionary = tree.lines, position.dictionary
    if any(len(line.words) > MAX_DEPTH + 1 for line in lines):
        raise TreeFileError(f"{path} has a line of over {MAX_DEPTH} guesses: give each game a line")
    if tree.first_turn > len(position.clues) + 1:
        raise TreeFileError(f"{path} starts at turn {tree.first_turn}: give the clues before it")
    openers = Counter(line.words[:1] for line in lines)
    for line in lines[: min(5, len(lines) - 1)] if tree.words is None else ():
        is_title = not all(
            is_word(word) and word_length(word) == dictionary.length for word in line.words
        )
        is_header = all(word.lower() in WORD_NAMES for word in line.words)
        is_play = line.patterns or openers[line.words[:1]] == max(openers.values()) > 1
        if is_play or not (is_title or is_header):
            break
        lines = lines[1:]
    given = position.clues[tree.first_turn - 1 :] if tree.words is None else ()
    starts = {
        tuple(zip(map(str.lower, line.words[: len(given)]), line.patterns, strict=False))
        for line in lines
    }
    if given and starts == {given}:
        cut = len(given)
        return [
            line._replace(words=line.words[cut:], patterns=line.patterns[cut:]) for line in lines
        ]
    return lines


def _why_not_understood(
    lines: list[Line], position: Position, unread: list[str]
) -> tuple[str, str | None] | None:
    """If the faults say that the tree is for something else: why, and the setting to change."""
    dictionary, answers = (
        position.dictionary,
        {line.words[-1].lower() for line in lines if line.words},
    )
    openers, firsts = {line.words[:1] for line in lines}, {line.patterns[:1] for line in lines}
    if 2 * len(openers) > len(lines) > 10 or len(openers) == len(lines) > 2:
        return "is in another layout: a tree's lines all start with its first guess", None
    if len(openers) == len(firsts) == 1 < len(lines) and lines[0].patterns:
        clue = Clue(lines[0].words[0].lower(), lines[0].patterns[0])
        if 2 * len(answers) < len(position.candidates):
            return f"is for the game after {clue}: give that clue", None
    for name in (name for name in LIST_NAMES if dictionary.length in list_lengths(name)):
        other = Dictionary.builtin(name, dictionary.length)
        if other.answers != dictionary.answers and answers == _fitting(other.answers, position):
            return f"is for the word list {name}, not {dictionary.name}", "words"
        if len(other.words) != len(dictionary.answers) and answers == _fitting(
            other.words, position
        ):
            setting = "answer_list" if other.words == dictionary.words else "words"
            return f"is for the word list {name}, with all its words as answers", setting
    for line in lines:
        if strays := [word for word in line.words if not is_word(word)]:
            return f"is in another layout: {quoted(strays[0])} in {line.place} is no word", None
    if 2 * len(unread) > len(lines):
        return f"is in another layout, or for another word list ({unread[0]})", None
    return None


def _fitting(words: Iterable[str], position: Position) -> set[str]:
    clues = position.clues
    return {word for word in words if all(score(guess, word) == shown for guess, shown in clues)}


class _FaultError(ScoredleError):
    """What is wrong with the play in a line."""


class _Replay:
    def __init__(self, position: Position) -> None:
        self.position = position
        dictionary = position.dictionary
        self.answers = _fitting(dictionary.answers, position) or _fitting(
            dictionary.words, position
        )
        self.unread: list[str] = []  # the faults of lines that are no games on this list at all
        self.games: list[PlayedGame] = []
        self.reached_at: dict[str, str] = {}
        self.played_after: dict[tuple[Clue, ...], tuple[str, str]] = {}

    def check(self, lines: list[Line]) -> Verification:
        left, dictionary = self.position.guesses_left, self.position.dictionary
        costs, problems = [], []
        for line in lines:
            try:
                self._replay(line)
                costs.append(min(len(line.words), left + 1))
            except ScoredleError as fault:
                problems.append(printable(f"{line.place}: {fault}"))
                self.unread += problems[-1:] * (not isinstance(fault, _FaultError))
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
            mean=cost_of(self.games, dictionary).mean if self.games else None,
            prior=dictionary.prior.name,
            prior_note=dictionary.prior.note,
        )

    def _replay(self, line: Line) -> None:
        if line.fault or not line.words:
            raise TreeFileError(line.fault or "there is no word")
        dictionary = self.position.dictionary
        lookup, capitals = dictionary.lookup, dictionary.capitals
        answer = lookup(line.words[-1])
        if answer not in self.answers:
            raise TreeFileError(f"it ends in {capitals(answer)}, which is not a possible answer")
        if answer in self.reached_at:
            raise _FaultError(f"{capitals(answer)} was reached before ({self.reached_at[answer]})")
        self.reached_at[answer] = line.place
        words = [lookup(word) for word in line.words]
        if answer in words[:-1]:
            raise TreeFileError(f"play goes on after the answer {capitals(answer)}")
        for guess, claimed in zip(words, line.patterns, strict=False):
            if claimed != (shown := score(guess, answer)):
                raise _FaultError(f"{capitals(guess)} shows {shown}, not {claimed[:40]}")
        clues = self.position.clues
        for guess in words[: self.position.guesses_left]:
            if reason := why_illegal(guess, clues, self.position.mode, dictionary.lexicon.spelling):
                raise _FaultError(f"{capitals(guess)} is illegal: {reason}")
            usual, place = self.played_after.setdefault(clues, (guess, line.place))
            if guess != usual:
                raise _FaultError(
                    f"it plays {capitals(guess)} where the same clues led to "
                    f"{capitals(usual)} ({place})"
                )
            clues += (Clue(guess, score(guess, answer)),)
        self.games.append(PlayedGame(answer, tuple(words[: self.position.guesses_left])))
