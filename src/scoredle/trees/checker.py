"""Check a certificate that a Wordle strategy is optimal: python checker.py FILE

This file stands alone, and shares nothing with the solver. docs/certificates.md has the format.

A certificate has a strategy, and claims that say "this position costs at least so much". There is
one rule: a claim holds if every legal guess costs that much, by `Rules.floors` and by the claims on
the positions that follow. Those have one guess fewer left, so no claim can rest on itself.
"""

import gzip
import hashlib
import json
import os
import sys
import unicodedata
import zlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np

FORMAT, VERSION = "scoredle-certificate", 1
LOSS = 2**37  # a cost is LOSS * lost games + guesses, so one loss outweighs any number of guesses
MAX_BYTES, MAX_LINE, MAX_CLAIMS, MAX_CELLS = 10**9, 2 * 10**7, 2 * 10**7, 5 * 10**8
_READING_ERRORS = OSError, EOFError, zlib.error, ValueError, MemoryError
_compiled: Callable[[Callable[..., Any]], Callable[..., Any]] = numba.njit(nogil=True)


class RefusalError(Exception):
    """The file does not show what it says."""


def require(condition: object, cause: str) -> None:
    if not condition:
        raise RefusalError(cause)


def require_words(words: Sequence[str]) -> None:
    """Each is lower-case letters, with any marks and joiners, and has only one spelling."""
    for word in words:
        plain = word.replace(".", "")
        signs = (unicodedata.category(x)[0] in "LM" or x in "\u200c\u200d" for x in plain)
        is_word = all(word.split(".")) and plain[0].isalpha() and all(signs)
        is_normal = plain == plain.lower() and unicodedata.is_normalized("NFC", plain)
        require(is_word and is_normal, f"{word!a:.60} is not a word in lower case")
    require(len({word.replace(".", "") for word in words}) == len(words), "it repeats a word")


class Situation(NamedTuple):
    answers: list[int]  # that are still possible in this position, the heaviest first
    left: int  # guesses
    fixed: int  # a set of features, in which a legal guess must agree with the answers


@_compiled
def _fill_patterns(words: Any, patterns: Any) -> None:
    """A pattern is a number in base 3, with 0 for grey, 1 for yellow and 2 for green."""
    spare = np.zeros(words.max() + 1, np.int64)
    for answer in range(patterns.shape[0]):
        for guess in range(patterns.shape[1]):
            for place in range(words.shape[1]):
                spare[words[answer, place]] += words[guess, place] != words[answer, place]
            code = 0
            for place in range(words.shape[1]):
                letter = words[guess, place]
                is_green = letter == words[answer, place]
                is_yellow = not is_green and spare[letter] > 0
                spare[letter] -= is_yellow
                code = 3 * code + 2 * is_green + is_yellow
            patterns[answer, guess] = code
            for place in range(words.shape[1]):
                spare[words[answer, place]] = 0


@_compiled
def _heaviest_sums(patterns: Any, codes: int, answers: Any, weights: Any, guesses: Any) -> Any:
    """For each guess, the weight of the first answer that shows each pattern, added up."""
    sums, first = np.zeros(len(guesses), np.int64), np.zeros(codes, np.int64)
    for at, guess in enumerate(guesses):
        for row in range(len(answers) - 1, -1, -1):  # backwards, which needs no branch
            first[patterns[answers[row], guess]] = weights[row]
        total = 0
        for answer in answers:
            total += first[patterns[answer, guess]]
            first[patterns[answer, guess]] = 0
        sums[at] = total
    return sums


def cost_at(turn: int, left: int) -> int:
    """What a game costs that needs `turn` guesses. A lost one counts one more than it had."""
    return turn if turn <= left else LOSS + left + 1


class Rules:
    """The rules and lists that a header names. Words go by number, and the answers come first."""

    def __init__(self, header: dict[str, Any]) -> None:
        weights, clues = header["answers"], [clue.split("=") for clue in header["clues"]]
        self.header, self.mode, left = header, header["mode"], header["max_guesses"] - len(clues)
        require(self.mode in ("normal", "hard", "strict"), "its mode is unknown")
        require(all(type(n) is int and n > 0 for n in (left, *weights.values())), "a number is bad")
        total = sum(weights.values())
        require(0 < total < 2**25 and total * (left + 1) < LOSS, "its numbers are too large")
        others = *header["guesses"], *(word for word, _ in clues), *{header["guess"]} - {None}
        self.words = list(dict.fromkeys([*sorted(weights, key=lambda w: -weights[w]), *others]))
        require(len(weights) * len(self.words) <= MAX_CELLS, "its lists are too long")
        require_words(self.words)
        require(len(set(header["guesses"])) == len(header["guesses"]), "it repeats a guess")
        self.number = {word: at for at, word in enumerate(self.words)}
        self.weights = np.array([weights.get(word, 0) for word in self.words], np.int64)
        self.is_listed = np.zeros(len(self.words), np.bool_)
        self.is_listed[[self.number[word] for word in header["guesses"]]] = True
        self._spell(len(weights))
        self.start = Situation(list(range(len(weights))), header["max_guesses"], 0)
        for clue in header["clues"]:
            self.start = self.after_clue(self.start, clue)

    def _spell(self, answers: int) -> None:
        """A word's features are its letters in their places, and "a first E", "a second E"..."""
        spelled = [word.split(".") if "." in word else list(word) for word in self.words]
        self.length, numbers = len(spelled[0]), defaultdict[object, int](count().__next__)
        require({*map(len, spelled)} == {self.length} and 1 < self.length < 12, "a length is wrong")
        own = [
            [
                numbers[one]
                for at, x in enumerate(word)
                for one in ((at, x), (x, word[:at].count(x)))
            ]
            for word in spelled
        ]
        require(len(numbers) * len(own) <= MAX_CELLS, "it has too many letters")
        self.features = [sum(1 << feature for feature in word) for word in own]
        self.has = np.zeros((len(numbers), len(own)), np.bool_)
        self.has[np.transpose(own), np.arange(len(own))] = True
        self.patterns = np.empty((answers, len(spelled)), np.min_scalar_type(3**self.length))
        _fill_patterns(np.array([[numbers[x, 0] for x in word] for word in spelled]), self.patterns)

    def legal(self, node: Situation, also: Sequence[int] = ()) -> Any:
        """The words that the mode allows, of those listed, still possible, or named in `also`."""
        is_legal, fixed = self.is_listed.copy(), node.fixed
        is_legal[[*also]] = True
        while fixed:
            has = self.has[feature := fixed.bit_length() - 1]
            is_legal &= has == has[node.answers[0]]
            fixed ^= 1 << feature
        is_legal[node.answers] = True
        return np.flatnonzero(is_legal)

    def after(self, node: Situation, guess: int, answers: list[int]) -> Situation:
        """Hard mode fixes the guess's features that the answer has, and strict mode all of them."""
        fixed = 0 if self.mode == "normal" else self.features[guess]
        fixed &= self.features[answers[0]] if self.mode == "hard" else fixed
        return Situation(answers, node.left - 1, node.fixed | fixed)

    def after_clue(self, node: Situation, clue: str) -> Situation:
        word, _, colours = clue.partition("=")
        guess, code = self.number[word], int("".join(str("NYG".index(x)) for x in colours), 3)
        answers = np.array(node.answers)
        answers = answers[(self.patterns[answers, guess] == code) & (answers != guess)]
        goes_on = len(answers) and node.left > 1 and len(colours) == self.length
        require(goes_on, f"no game goes on after {clue!a:.60}")
        return self.after(node, guess, answers.tolist())

    def split(self, node: Situation, guess: int, least: int = 1) -> list[Situation]:
        """The positions of at least so many answers that may follow, unless the guess wins."""
        groups, answers = defaultdict(list), node.answers
        for answer, code in zip(answers, self.patterns[:, guess][answers].tolist(), strict=True):
            groups[code].append(answer)
        kept = (group for group in groups.values() if len(group) >= least and group != [guess])
        return [self.after(node, guess, group) for group in kept]

    def colours(self, guess: int, answer: int) -> str:
        digits = np.base_repr(self.patterns[answer, guess], 3).zfill(self.length)
        return digits.translate(str.maketrans("012", "NYG"))

    def floor(self, node: Situation) -> int:
        """Only one answer can be guessed at once, and at best it is the heaviest."""
        first, *others = map(self.weights.item, node.answers)
        return int(first * cost_at(1, node.left) + sum(others) * cost_at(2, node.left))

    def floors(self, node: Situation, guesses: Any) -> Any:
        """For each guess, the weight of all answers plus the `floor` of each position after it."""
        now, soon, late = (cost_at(turn, node.left) for turn in (1, 2, 3))
        answers = np.array(node.answers, np.uint32)
        weights, won = self.weights[answers], np.zeros_like(self.weights)
        won[answers] = weights
        heads = _heaviest_sums(self.patterns, 3**self.length, answers, weights, guesses)
        return won[guesses] * now + (heads - won[guesses]) * soon + (weights.sum() - heads) * late

    def first_guesses(self) -> Any:
        """If the header names one, the proof is only about the strategies that start with it."""
        if (word := self.header["guess"]) is None:
            return self.legal(self.start)
        named = [self.number[word]]
        require(named[0] in self.legal(self.start, named), f"{self.mode} mode forbids {word!a:.60}")
        return np.array(named)

    def play(self, node: Situation, strategy: Any, guesses: Any) -> int:
        """The cost of a strategy, which is [one of `guesses`, {colours: strategy}]."""
        word, branches = strategy
        require((guess := self.number[word]) in guesses, f"{word!a:.60} is played but not allowed")
        cost = int(self.weights[node.answers].sum())
        for then in self.split(node, guess):
            if then.left:
                branch = branches[self.colours(guess, then.answers[0])]
                cost += self.play(then, branch, self.legal(then))
            else:
                cost += self.floor(then)
        return cost


def key_of(node: Situation) -> bytes:
    rules = f"{node.left} {node.fixed:x} ".encode()
    return hashlib.sha256(rules + array("I", node.answers).tobytes()).digest()


def lines_of(path: Path) -> Iterator[bytes]:
    """The file may be packed with gzip."""
    with path.open("rb") as raw:
        file = gzip.open(raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw  # noqa: SIM115
        while line := file.readline(MAX_LINE):
            require(line.endswith(b"\n"), "it is cut off, or a line is too long")
            yield line


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len(found := dict(pairs)) == len(pairs), "it repeats an answer or another key")
    return found


def read_header(path: Path) -> dict[str, Any]:
    """The checksum in the last line is no part of the proof. It only finds damage early."""
    lines, digest, size, claims = lines_of(path), hashlib.sha256(), 0, -1
    header = dict(json.loads(last := next(lines, b"{}"), object_pairs_hook=without_repeats))
    require(header.get("format") == FORMAT, "it is not a certificate")
    require(header["version"] == VERSION, "it is of another version: use a newer checker")
    for key, kind in {"answers": dict, "guesses": list, "clues": list, "max_guesses": int}.items():
        require(type(header[key]) is kind, f"its key {key} has the wrong type")
    for line in lines:
        digest.update(last)
        last, size, claims = line, size + len(line), claims + 1
        require(size <= MAX_BYTES and claims <= MAX_CLAIMS, "it has too many claims")
        require(b"=" in line or line.startswith(b"end "), f"line {claims + 2} is no claim")
    require(last.startswith(b"end "), "it is cut off")
    require(last[4:].strip() == digest.hexdigest().encode(), "it was changed: see its checksum")
    return header | {"claims": claims}


def claims_in(path: Path, game: Rules) -> Iterator[tuple[str, Situation, int]]:
    """Each claim's line, its position and its bound."""

    @lru_cache(maxsize=64)
    def reached(clues: tuple[str, ...]) -> Situation:
        return game.after_clue(reached(clues[:-1]), clues[-1]) if clues else game.start

    for number, line in enumerate(islice(lines_of(path), 1, game.header["claims"] + 1), 2):
        *clues, lost, total = line.decode().split(maxsplit=200)
        bound = int(lost) * LOSS + int(total)
        require(0 <= bound < 2**62, f"line {number} is no claim")
        yield f"line {number}", reached(tuple(clues)), bound


def check(path: Path, game: Rules, threads: int, report: Callable[[int], object] = int) -> int:
    """The cost of the strategy, if none is better. `report` hears how many claims hold so far."""
    cost = game.play(game.start, game.header["strategy"], game.first_guesses())
    gains: dict[bytes, int] = {}  # by how much each claim lies above its position's floor
    for place, node, bound in claims_in(path, game):
        require((key := key_of(node)) not in gains, f"{place} repeats a position")
        gains[key] = max(bound - game.floor(node), 0)

    def follow(place: str, node: Situation, bound: int, guesses: Any) -> None:
        floors = game.floors(node, guesses)
        for guess, floor in zip(guesses[floors < bound], floors[floors < bound], strict=True):
            gain = sum(gains.get(key_of(then), 0) for then in game.split(node, guess, 3))
            cause = f"{place} is not proven: nothing rules out {game.words[guess]!a:.60} there"
            require(int(floor) + gain >= bound, cause)

    def follow_all(claims: Sequence[tuple[str, Situation, int]]) -> None:
        for place, node, bound in claims:
            follow(f"the claim in {place}", node, bound, game.legal(node))

    follow("the total at the start", game.start, cost, game.first_guesses())
    claims, done = claims_in(path, game), 0
    with ThreadPoolExecutor(threads) as pool:
        while some := list(islice(claims, 200 * threads)):
            list(pool.map(follow_all, (some[at : at + 10] for at in range(0, len(some), 10))))
            report(done := done + len(some))
    require(done == len(gains), "it changed while it was being read")
    return cost


@contextmanager
def refusing() -> Iterator[None]:
    """Any fault in the file's form becomes a RefusalError."""
    try:
        yield
    except (*_READING_ERRORS, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise RefusalError(f"it is damaged, cut off or incomplete ({error!s:.100})") from None


def main(path: Path) -> None:
    with refusing():
        game = Rules(header := read_header(path))
        losses, total = divmod(check(path, game, os.cpu_count() or 1), LOSS)
    for name in ("mode", "max_guesses", "clues", "guess"):
        print(f"{name}: {header[name]!a}")
    print(f"It lists {len(header['answers'])} answers and {len(header['guesses'])} guesses.")
    print(f"Of those answers, {len(game.start.answers)} fit the clues.")
    rivals = "strategy" if header["guess"] is None else "strategy with that first guess"
    print(f"By its weights, {losses} games are lost in {total} guesses. No {rivals} is better.")


if __name__ == "__main__":
    try:
        require(len(sys.argv) == 2, "name one file")
        main(Path(sys.argv[1]))
    except RefusalError as refusal:
        sys.exit(f"Refused: {refusal}")
