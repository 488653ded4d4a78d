"""Grading all the saved games, once each."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from datetime import date
from threading import Event

from scoredle.errors import ScoredleError, expect
from scoredle.notices import Kind, notify
from scoredle.progress import Progress, Reporter, Stop
from scoredle.reviews.coaching import Coaching, GameGrade, GradedGame, RowGrade, summarise
from scoredle.reviews.counting import review
from scoredle.reviews.grading import grade_within
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.bounds import REVISION
from scoredle.solver.limits import Limits, budget_for
from scoredle.storage.archive import Archive, rows_of
from scoredle.storage.records import SavedGame, why_inconsistent
from scoredle.threads import thread_count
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
    chosen, first = or_default(dictionary), as_day(since or date.min, "since")
    with Archive() if archive is None else nullcontext(expect(archive, Archive, "archive")) as kept:
        games = [game for game in kept.finished() if game.day >= first]
        lists = {game: own for game in games if (own := _dictionary_for(game, chosen))}
        if others := len(games) - len(lists):
            notify(Kind.OTHER_LISTS, games=others)
        with rows_of(kept, write=False) as rows:
            stored = rows.grades()
        texts = {game: stored.get((game.id, _basis(game, lists[game]))) for game in lists}
        grades = {game: _read_grade(text) for game, text in texts.items() if text}
        lacking = {game: lists[game] for game in [g for g in lists if g not in grades][::-1][:most]}
        graded = _grade_all(lacking, stop or (lambda: False), memory, thread_count(threads))
        for done, (game, found) in enumerate(graded, 1):
            grades[game] = found
            with rows_of(kept, write=True) as rows:
                rows.keep_grade(game.id, _basis(game, lists[game]), json.dumps(found))
                if game.loss is None and game.prior == chosen.prior.name:
                    rows.note_totals(game.id, found.loss, found.luck)
            if progress:
                progress(Progress(done, len(lacking), "games graded"))
    in_order = [GradedGame(game.id, game.day, grades[game]) for game in games if game in grades]
    return summarise(len(games), in_order, chosen.prior)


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
    history = dictionary._history
    known = history and sum(day < game.day for day in history.calendar)
    weights = f"history of {known} days" if history else dictionary._fingerprint
    facts = (_VERSION, REVISION, weights, game.day, game.mode, game.max_guesses)
    return " ".join(map(str, (*facts, *game.guesses, *game.answers)))


def _read_grade(text: str) -> GameGrade:
    kept = GameGrade(*json.loads(text))
    return kept._replace(rows=tuple(RowGrade(*row) for row in kept.rows))


def _grade_all(
    games: dict[SavedGame, Dictionary], stop: Stop, memory: int, threads: int
) -> Iterator[tuple[SavedGame, GameGrade]]:
    """A game to each thread. One that was cut short is dropped."""
    if not games:
        return
    from scoredle.solver.workers import warm_up

    warm_up(next(iter(games.values())))
    ended = Event()

    def grade_one(game: SavedGame) -> GameGrade:
        counted = review(
            game.guesses,
            game.answers[0],
            games[game],
            mode=game.mode,
            max_guesses=game.max_guesses,
            puzzle=puzzle_number(max(game.day, FIRST_PUZZLE)),
        )
        work = _QUICK_WORK if len(games) > _MANY else budget_for(counted.position)
        limits = Limits(work=work, stop=ended.is_set, memory=memory // threads, threads=1)
        return GameGrade.of(grade_within(counted, limits))

    pool = ThreadPoolExecutor(threads)
    try:
        running = {pool.submit(grade_one, game): game for game in games}
        for future in as_completed(running):
            yield running[future], future.result()
            if stop():
                return
    finally:
        ended.set()
        pool.shutdown(cancel_futures=True)
