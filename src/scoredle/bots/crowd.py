"""How ordinary people play. docs/crowd.md has the method, and tools/fit_crowd.py fits the model.

A player opens with a popular word. After that they mostly play a word that fits the clues, and
the commoner one first. But the harder such a word is to think of, the more often they stray:
they probe with new letters, or slip and play a word that a clue has ruled out.
"""

import json
import math
import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate, pairwise, repeat
from operator import mul
from pathlib import Path
from typing import Any, NamedTuple

from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.results import result
from scoredle.rules.clues import Clue
from scoredle.rules.letters import USUAL_LENGTH
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import CORRECT, WRONG, score
from scoredle.words.builtin import read_builtin
from scoredle.words.dictionary import Dictionary
from scoredle.words.familiar import is_english, knows_familiarity, usage
from scoredle.words.index import WordIndex
from scoredle.words.languages import LANGUAGES

MODEL = Path(__file__).with_name("crowd.json")
SKILLS = Path(__file__).with_name("crowd-skills.json")  # by tools/measure_crowd_skill.py
GAMES = 100  # behind an estimate

WORD_TRAITS = "usage likely repeat vowel_first vowel_last spelling".split()
ROW_TRAITS = "always second third last ease choices lit greens family hard".split()
FIT, PROBE, SLIP = range(3)  # the kinds of guess

_PROBED_LETTERS = 3
_MOST_ROWS = 20  # hardly anyone is still playing by then
_FEW = 60  # words, which are quicker to list than to hit by chance
_DIGITS = 4


@result
class CrowdEstimate:
    """How ordinary players are estimated to do on an answer.

    `distribution` has the share who take each number of guesses, where a lost game counts one more
    than are allowed. `beaten` is the share who took more than the reviewed game, and half of those
    who tied; it is None until that game is over.
    """

    mean: float
    distribution: dict[int, float]
    beaten: float | None = None


class Knowledge(NamedTuple):
    """What a player has seen. Sets are those of the crowd's index."""

    fitting: int
    reusing: int  # the unplayed words that hard mode allows
    lit: frozenset[str] = frozenset()
    greens: frozenset[int] = frozenset()


class Odds(NamedTuple):
    """The chance of each kind of guess in a row."""

    known: Knowledge
    chances: list[float]
    traits: list[float]  # as ROW_TRAITS


class Crowd:
    """Players who know the words that are in use, a list's answers, and any `extra` ones."""

    def __init__(
        self, name: str, length: int, extra: frozenset[str], model: Mapping[str, Any]
    ) -> None:
        playable, answers = read_builtin(name, length)
        used = usage(name, length)
        words = tuple(sorted(used.keys() & playable | set(answers) | extra))
        self.index, self.traits = WordIndex(words, length), _traits(words, answers, used)
        self._start = Knowledge(self.index.everything, self.index.everything)
        self._of_probes = [model["probe"][trait] for trait in ROW_TRAITS]
        self._of_slips = [model["slip"][trait] for trait in ROW_TRAITS]
        terms = (map(mul, self.traits[name], repeat(model["word"][name])) for name in WORD_TRAITS)
        self.appeal = dict(
            zip(words, map(math.exp, map(sum, zip(*terms, strict=True))), strict=True)
        )
        self._openers = self._with_other_openers({} if name in LANGUAGES else model["openers"])
        self._pool = lru_cache(2048)(self._list_pool)
        self._shown_by = lru_cache(2048)(self._read_clue)

    def distribution(self, answer: str, mode: Mode, rows: int) -> list[float]:
        """The share of players who win in each row, and then that of those who lose."""
        shares = [0.0] * (rows + 1)
        shares[0] = self._openers.get(answer, 0)
        for game in self.missing_games(answer, mode, rows):
            playing = (1 - shares[0]) / GAMES
            for row, (choice, _, _) in enumerate(game, 1):
                won = playing * self._chance_of(answer, choice)
                shares[row], playing = shares[row] + won, playing - won
            shares[rows] += playing
        return shares

    def missing_games(
        self, answer: str, mode: Mode, rows: int
    ) -> Iterator[list[tuple[Odds, int, str]]]:
        """The later rows of some games, with the kind of each guess, and the guess.

        They are made to miss the answer. Adding up their chances of hitting it gives a far
        steadier estimate than counting wins would.
        """
        rng = random.Random(0)
        openers = [word for word in self._openers if word != answer]
        sums = list(accumulate(map(self._openers.__getitem__, openers)))
        for number in range(GAMES):
            guess, known, game = _pick(openers, sums, (number + 0.5) / GAMES), self._start, []
            for row in range(2, rows + 1):
                known = self._after(known, Clue(guess, score(guess, answer))) if guess else known
                choice = self._choice(known, mode, row, rows)
                kind, guess = self._draw(choice, rng, answer)
                game.append((choice, kind, guess))
                if guess == answer:
                    break
            yield game

    def guess(self, position: Position, rng: random.Random) -> str:
        """One player's next guess."""
        if not position.clues:
            return rng.choices(list(self._openers), list(self._openers.values()))[0]
        known, row = reduce(self._after, position.clues, self._start), len(position.clues) + 1
        return self._draw(self._choice(known, position.mode, row, position.max_guesses), rng)[1]

    def _after(self, known: Knowledge, clue: Clue) -> Knowledge:
        fitting, reusing, lit, greens = self._shown_by(clue)
        return Knowledge(
            known.fitting & fitting, known.reusing & reusing, known.lit | lit, known.greens | greens
        )

    def _read_clue(self, clue: Clue) -> Knowledge:
        (guess, pattern), (fitting, reusing) = clue, self.index.sets_after(clue)
        return Knowledge(
            fitting,
            reusing ^ 1 << self.index.number_of[guess] if guess in self.appeal else reusing,
            frozenset(x for x, colour in zip(guess, pattern, strict=True) if colour != WRONG),
            frozenset(place for place, colour in enumerate(pattern) if colour == CORRECT),
        )

    def _choice(self, known: Knowledge, mode: Mode, row: int, rows: int) -> Odds:
        words, sums = self._pool(known.fitting)
        ease, choices, greens = math.log(sums[-1]), math.log(len(words)), len(known.greens)
        family = choices * (greens > self.index.length / 2)
        traits = [1, row == 2, row == 3, row == rows, ease, choices]
        traits += len(known.lit), greens, family, mode is not Mode.NORMAL
        may_probe = mode is Mode.NORMAL and row < rows
        may_slip = mode is not Mode.STRICT and known.reusing != known.fitting
        probe = math.exp(_dot(self._of_probes, traits)) if may_probe else 0
        slip = math.exp(_dot(self._of_slips, traits)) if may_slip else 0
        return Odds(known, [odds / (1 + probe + slip) for odds in (1, probe, slip)], traits)

    def _chance_of(self, word: str, choice: Odds) -> float:
        return choice.chances[FIT] * self.appeal[word] / self._pool(choice.known.fitting)[1][-1]

    def _draw(self, choice: Odds, rng: random.Random, missed: str = "") -> tuple[int, str]:
        """The kind of a guess, and the guess. That is `missed` only if nothing else can be.

        Where only `missed` fits, another word could tell nothing, so none is drawn.
        """
        known, (fit, probe, slip), _ = choice
        fitting = known.fitting
        if missed:
            fitting ^= 1 << self.index.number_of[missed]
            fit = (fit - self._chance_of(missed, choice)) * bool(fitting)
        share = rng.random() * (fit + probe + slip)
        kind = SLIP if share < slip else PROBE if share < slip + probe else FIT
        if not fitting:
            return kind, missed if kind == FIT else ""
        if kind == PROBE:
            return kind, self._word_of(self._probes(known.fitting), rng)
        return kind, self._word_of(fitting if kind == FIT else known.reusing ^ known.fitting, rng)

    def _probes(self, fitting: int) -> int:
        """Words that do not fit, with the letters that are commonest in some of those that do."""
        probes, count = self.index.everything ^ fitting, fitting.bit_count()
        having = [copies[1] for copies in self.index.at_least.values()] if count > 1 else []
        having.sort(key=lambda words: abs(count / 2 - (words & fitting).bit_count()))
        for words in having[:_PROBED_LETTERS]:
            probes = probes & words or probes
        return probes

    def _word_of(self, members: int, rng: random.Random) -> str:
        """A word of a set, by its appeal."""
        for _ in range(members.bit_count() // _FEW * 4):
            word = _pick(*self._pool(self.index.everything), rng.random())
            if members >> self.index.number_of[word] & 1:
                return word
        return _pick(*self._pool(members), rng.random())

    def _list_pool(self, members: int) -> tuple[list[str], list[float]]:
        """A set's words, and the running sums of their appeal."""
        words = self.index.words_in(members)
        return words, list(accumulate(map(self.appeal.__getitem__, words)))

    def _with_other_openers(self, popular: Mapping[str, float]) -> dict[str, float]:
        """The other players open with any word that repeats no letter, by its appeal."""
        shares = {word: share for word, share in popular.items() if word in self.appeal}
        others = [w for w in self.appeal if len(set(w)) == len(w) and w not in shares]
        unit = (1 - sum(shares.values())) / sum(map(self.appeal.__getitem__, others))
        return shares | {word: unit * self.appeal[word] for word in others}


def crowd_for(dictionary: Dictionary, answers: Sequence[str], is_measured: bool = True) -> Crowd:
    """It depends on the built-in list alone, whatever the prior, and can play these answers.

    It is fitted to English games, so in another language it may only make up positions.
    """
    if not (is_english if is_measured else knows_familiarity)(dictionary):
        raise ScoredleError("The crowd knows only the built-in English lists", setting="words")
    usual = _crowd(dictionary.lexicon.base_name, dictionary.length, frozenset())
    extra = frozenset(answers).difference(usual.appeal)
    return _crowd(dictionary.lexicon.base_name, dictionary.length, extra) if extra else usual


def estimate(end: Position, answer: str | None) -> CrowdEstimate | None:
    """How the crowd does under a game's rules. None without an answer, or on other lists."""
    if answer is None or not is_english(end.dictionary):
        return None
    rows = min(end.max_guesses, _MOST_ROWS)
    shares = _shares(crowd_for(end.dictionary, [answer]), answer, end.mode, rows)
    taken = min(len(end.clues) + (not end.won), rows + 1)
    beaten = sum(shares[k] * ((k > taken) + (k == taken) / 2) for k in shares)
    mean = sum(guesses * share for guesses, share in shares.items())
    return CrowdEstimate(
        round(mean, _DIGITS), dict(shares), round(beaten, _DIGITS) if end.over else None
    )


def typical_skill(start: Position) -> int | None:
    """The median skill of the crowd's games, where the game is much like the one measured."""
    shape = start.dictionary.length, start.max_guesses
    if not is_english(start.dictionary) or shape != (USUAL_LENGTH, DEFAULT_MAX_GUESSES):
        return None
    return int(json.loads(SKILLS.read_text("utf-8"))[start.mode])


@lru_cache(maxsize=4096)
def _shares(crowd: Crowd, answer: str, mode: Mode, rows: int) -> dict[int, float]:
    return dict(enumerate(crowd.distribution(answer, mode, rows), 1))


@lru_cache(maxsize=4)
def _crowd(name: str, length: int, extra: frozenset[str]) -> Crowd:
    return Crowd(name, length, extra, _model())


@cache
def _model() -> Any:
    return json.loads(MODEL.read_text("utf-8"))


def _pick(words: Sequence[str], sums: Sequence[float], share: float) -> str:
    return words[min(bisect(sums, share * sums[-1]), len(words) - 1)]


def _dot(coefficients: Sequence[float], traits: Sequence[float]) -> float:
    total: float = sum(map(mul, coefficients, traits))
    return total


def _traits(
    words: Sequence[str], answers: Sequence[str], used: Mapping[str, int]
) -> dict[str, Sequence[float]]:
    """For each of WORD_TRAITS, its value in each word."""
    length, likely = len(words[0]), set(answers)
    # How usual a spelling is goes by its neighbouring letters, where a space marks each end.
    counts = Counter(pairwise(f" {' '.join(answers)} "))
    usual = sum(count * math.log(count) for count in counts.values()) / counts.total()
    scores = {pair: math.log(count) - usual for pair, count in counts.items()}
    pairs = map(scores.get, pairwise(f" {' '.join(words)} "), repeat(-usual))
    return {
        "usage": [math.log1p(used.get(word, 0)) for word in words],
        "likely": [word in likely for word in words],
        "repeat": [len(set(word)) < length for word in words],
        "vowel_first": [word[0] in "aeiou" for word in words],
        "vowel_last": [word[-1] in "aiou" for word in words],
        "spelling": list(map(sum, zip(*[pairs] * (length + 1), strict=True))),
    }
