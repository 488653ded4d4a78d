"""Grading all the saved games, once each."""

import json
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from datetime import date
from functools import lru_cache

from scoredle.errors import ScoredleError, expect
from scoredle.notices import Kind, notify
from scoredle.parallel.threads import side_by_side, thread_count
from scoredle.progress import Progress, Reporter, Stop
from scoredle.reviews.coaching import Coaching, GameGrade, GradedGame, RowGrade, summarise
from scoredle.reviews.counting import review
from scoredle.reviews.grading import grade_within
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.bounds import REVISION
from scoredle.solver.limits import Limits, budget_for
from scoredle.storage.archive import Archive
from scoredle.storage.records import SavedGame, why_inconsistent
from scoredle.words.builtin import LIST_NAMES
from scoredle.words.calendar import as_day
from scoredle.words.dictionary import Dictionary, or_default
from scoredle.words.puzzle_numbers import FIRST_PUZZLE, puzzle_number

_VERSION = 1  # of a kept grade; raise it when grades or reasons change, and all are made anew
# A few rows in hard mode would take most of the time, for proofs that seldom change a figure.
_MANY, _QUICK_WORK = 200, 1_000_000_000


def coach(
    archive: Archive | None = None,
    dictionary: Dictionary | None = None,
    *,
    since: date | None = None,
    most: int | None = None,
    stop: Stop | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Coaching:
    """Grade the finished one-board games of an archive, by default the user's, and sum them up.

    All are graded under the prior of `dictionary`, and the grades are kept in the archive. Grading
    ends after the newest `most` games that lacked grades, or once `stop()` is true.
    """
    limits = Limits(stop=stop, memory=memory, threads=threads, progress=progress)
    with Archive() if archive is None else nullcontext(expect(archive, Archive, "archive")) as kept:
        return coach_within(kept, or_default(dictionary), since, most, limits)


def coach_within(
    archive: Archive, chosen: Dictionary, since: date | None, most: int | None, limits: Limits
) -> Coaching:
    first = as_day(since or date.min, "since")
    games = [game for game in archive.finished() if game.day >= first]
    lists = {game: own for game in games if (own := _dictionary_for(game, chosen))}
    if others := len(games) - len(lists):
        notify(Kind.OTHER_LISTS, games=others)
    with archive._rows(write=False) as rows:
        stored = rows.grades()
    bases = {game: _basis(game, dictionary) for game, dictionary in lists.items()}
    texts = {game: stored.get((game.id, basis)) for game, basis in bases.items()}
    grades = {game: _read_grade(text) for game, text in texts.items() if text}
    lacking = {game: lists[game] for game in [g for g in lists if g not in grades][::-1][:most]}
    for done, (game, found) in enumerate(_grade_all(lacking, limits), 1):
        grades[game] = found
        with archive._rows(write=True) as rows:
            rows.keep_grade(game.id, bases[game], json.dumps(found))
            is_as_played = game.prior == chosen.prior.name and chosen._guess_list is None
            if game.loss is None and is_as_played:
                rows.note_totals(game.id, found.loss, found.luck)
        if limits.progress:
            limits.progress(Progress(done, len(lacking), "games graded"))
    in_order = [GradedGame(game.id, game.day, grades[game]) for game in games if game in grades]
    return summarise(len(games), len(lists) - len(grades), in_order, chosen.prior)


def _dictionary_for(game: SavedGame, chosen: Dictionary) -> Dictionary | None:
    """The chosen one, if the game had its words; without a prior, any built-in list will do."""
    if not (chosen._shares_words_with(game.words) and game.length == chosen.length):
        if chosen.prior.weights or game.words not in LIST_NAMES:
            return None
        try:
            chosen = Dictionary.builtin(game.words, game.length)
        except ScoredleError:
            return None
    is_sound = why_inconsistent(game) is None  # an earlier version imported some that are not
    return (
        chosen if is_sound and all(word in chosen for word in game.guesses + game.answers) else None
    )


def _basis(game: SavedGame, dictionary: Dictionary) -> str:
    """All that a grade depends on. Later answers change nothing for an earlier day."""
    words = dictionary._fingerprint
    if history := dictionary._history:
        words = f"{_apart_from_answers(dictionary)} {history.digest_before(game.day)}"
    facts = (_VERSION, REVISION, words, game.day, game.mode, game.max_guesses)
    return " ".join(map(str, (*facts, *game.guesses, *game.answers)))


@lru_cache(maxsize=1)
def _apart_from_answers(dictionary: Dictionary) -> str:
    """The fingerprint of the playable words and the guess list."""
    return dictionary.with_answers(dictionary.words)._fingerprint


def _read_grade(text: str) -> GameGrade:
    kept = GameGrade(*json.loads(text))
    return kept._replace(rows=tuple(RowGrade(*row) for row in kept.rows))


def _grade_all(
    games: dict[SavedGame, Dictionary], limits: Limits
) -> Iterator[tuple[SavedGame, GameGrade]]:
    """A game to each thread. A stop waits for the next grade, but an exception does not."""
    if not games:
        return
    from scoredle.solver.workers import warm_up

    warm_up(next(iter(games.values())))
    threads = min(thread_count(limits.threads), len(games))

    def grade_one(game: SavedGame, is_cancelled: Stop) -> GameGrade | None:
        counted = review(
            game.guesses,
            game.answers[0],
            games[game],
            mode=game.mode,
            max_guesses=game.max_guesses,
            puzzle=puzzle_number(max(game.day, FIRST_PUZZLE)),
        )
        work = _QUICK_WORK if len(games) > _MANY else budget_for(counted.position)
        own = replace(limits, stop=is_cancelled, memory=limits.memory // threads, threads=1)
        graded = grade_within(counted, work, own)
        return GameGrade.of(graded) if limits.budget.left else None  # cut short, it is not kept

    def may_raise() -> bool:
        limits.should_stop()
        return False

    grades = side_by_side(grade_one, games, threads, may_raise)
    for game, grade in zip(games, grades, strict=True):
        if grade:
            yield game, grade
        if not grade or limits.should_stop():
            return
