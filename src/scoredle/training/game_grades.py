"""Grading saved games for the coach, and what it keeps of each review."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import lru_cache
from threading import local
from typing import NamedTuple, TypeVar

from scoredle.game.saved import SavedGame, was_played_on
from scoredle.parallel import side_by_side, thread_count
from scoredle.progress import Stop
from scoredle.reviews.counts import review_saved
from scoredle.reviews.grades import FINE, GradedReview, grade_within
from scoredle.reviews.situations import keeps_lit_letters, why_ruled_out
from scoredle.solver.bounds import REVISION
from scoredle.solver.limits import Limits, budget_for
from scoredle.solver.table_cache import TableCache
from scoredle.words.builtin import COMMON_LISTS, LIST_NAMES, list_lengths
from scoredle.words.dictionary import Dictionary, with_common
from scoredle.words.priors import COMMON, FLAT

ENOUGH_GAMES = 20  # with fewer, a habit is as likely a bad day

_VERSION = 6  # of a kept grade; raise it when grades or reasons change, and all are made anew

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


class RowGrade(NamedTuple):
    """`habit` is the name of a Habit, for a verdict below good."""

    guess: str
    pattern: str
    best: str
    familiar: str
    loss: float
    saving: float  # the guesses that the better word, or else the familiar one, would have saved
    skill: int
    habit: str | None
    reason: str | None
    better: str | None
    fits: bool  # all the clues before it
    keeps_lit: bool  # as hard mode demands


class GameGrade(NamedTuple):
    """`taken` counts one more guess for a lost game."""

    taken: int
    par: float
    luck: float
    skill: int
    luck_score: int
    proven: bool
    rows: tuple[RowGrade, ...]
    crowd: float | None
    mode: str

    @staticmethod
    def of(review: GradedReview) -> "GameGrade":
        rows = []
        for turn, before in zip(review.turns, review.position.history, strict=False):
            guess = turn.guess or ""
            words = guess, turn.pattern, turn.best, turn.familiar_best
            aim = turn.best_expected if turn.better == turn.best else turn.familiar_expected
            costs = turn.loss, turn.expected - aim, turn.skill
            habit = turn.habit.name if turn.habit and turn.verdict not in FINE else None
            manner = not why_ruled_out(before, guess), keeps_lit_letters(before, guess)
            rows.append(RowGrade(*words, *costs, habit, turn.reason, turn.better, *manner))
        taken, crowd = len(rows) + (not review.won), review.crowd.mean if review.crowd else None
        figures = taken, review.par, review.luck, review.skill, review.luck_score, review.proven
        return GameGrade(*figures, tuple(rows), crowd, review.mode)

    @staticmethod
    def read(text: str) -> "GameGrade":
        kept = GameGrade(*json.loads(text))
        return kept._replace(rows=tuple(RowGrade(*row) for row in kept.rows))

    @property
    def loss(self) -> float:
        return math.fsum(row.loss for row in self.rows)


class GradedGame(NamedTuple):
    id: str
    day: date
    grade: GameGrade


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def list_to_coach(games: list[SavedGame], chosen: Dictionary, is_players: bool) -> Dictionary:
    """The chosen one, or the commonest built-in if a default list has no game.

    For a player that has the prior which their reviews have by default.
    """
    is_usual = chosen.prior.name in (FLAT.name, COMMON)
    if not is_usual or any(was_played_on(game, chosen) for game in games):
        return chosen
    lists = Counter((game.words, game.length) for game in games if game.words in LIST_NAMES)
    usable = (one for one, _ in lists.most_common() if one[1] in list_lengths(one[0]))
    found = next((Dictionary.builtin(*one) for one in usable), chosen)
    has_common = found is not chosen and found.name in COMMON_LISTS
    return with_common(found) if is_players and has_common else found


def basis_of(game: SavedGame, dictionary: Dictionary) -> str:
    """All that a grade depends on. Later answers change nothing for an earlier day."""
    words = dictionary.lexicon.fingerprint
    if history := dictionary.lexicon.history:
        words = f"{_apart_from_answers(dictionary)} {history.digest_before(game.day)}"
    facts = (_VERSION, REVISION, words, game.day, game.mode, game.max_guesses)
    return " ".join(map(str, (*facts, *game.guesses, *game.answers)))


def current_grades(
    games: Iterable[SavedGame], stored: Mapping[tuple[str, str], str]
) -> dict[str, GameGrade]:
    """By game. One has a grade for each prior, and its totals say which was asked for last."""
    totals = {game.id: (game.loss, game.luck) for game in games}
    grades = (
        (game, GameGrade.read(text))
        for (game, basis), text in stored.items()
        if game in totals and basis.startswith(f"{_VERSION} {REVISION} ")
    )
    return {game: grade for game, grade in grades if totals[game] == (grade.loss, grade.luck)}


@lru_cache(maxsize=1)
def _apart_from_answers(dictionary: Dictionary) -> str:
    """The fingerprint of the playable words and the guess list."""
    return dictionary.with_answers(dictionary.words).lexicon.fingerprint


def grade_all(
    games: list[SavedGame],
    dictionary: Dictionary,
    limits: Limits,
    search: Callable[..., GameGrade] | None,
) -> Iterator[tuple[SavedGame, GameGrade]]:
    """By `search`, or else a game to each thread.

    A stop waits for the next grade, but an exception does not.
    """
    if not games:
        return
    threads = min(thread_count(limits.threads), len(games))

    own = local()  # each thread has its tables

    def grade_here(game: SavedGame, is_cancelled: Stop) -> GameGrade:
        tables = vars(own).setdefault("tables", TableCache(expects_many=True))
        share = replace(limits, stop=is_cancelled, memory=limits.memory // threads, threads=1)
        return _grade(game, dictionary, share, tables)

    def may_raise() -> bool:
        limits.should_stop()
        return False

    if search:
        grades: Iterator[GameGrade] = (search(_grade, one, dictionary) for one in games)
    else:
        from scoredle.solver.workers import warm_up

        warm_up(dictionary)
        grades = side_by_side(grade_here, games, threads, may_raise)
    for pair in zip(games, grades, strict=True):
        yield pair
        if limits.should_stop():
            return


def _grade(
    game: SavedGame, dictionary: Dictionary, limits: Limits, tables: TableCache | None = None
) -> GameGrade:
    counted = review_saved(game, dictionary)
    work = budget_for(counted.position)
    return GameGrade.of(grade_within(counted, work, replace(limits, seconds=None), tables))
