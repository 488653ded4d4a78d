"""Grading all the saved games, once each."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from datetime import date
from functools import lru_cache

from scoredle.errors import expect
from scoredle.notices import Kind, notify
from scoredle.parallel.threads import side_by_side, thread_count
from scoredle.progress import Progress, Reporter, Stop
from scoredle.reviews.coaching import Coaching, summarise
from scoredle.reviews.counting import review
from scoredle.reviews.game_grades import GameGrade, GradedGame, RowGrade
from scoredle.reviews.grading import grade_within
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.bounds import REVISION
from scoredle.solver.limits import Limits, budget_for
from scoredle.storage.archive import Archive
from scoredle.storage.records import SavedGame, was_played_on
from scoredle.words.builtin import LIST_NAMES, list_lengths
from scoredle.words.calendar import as_day
from scoredle.words.dictionary import Dictionary, or_default
from scoredle.words.puzzle_numbers import FIRST_PUZZLE, puzzle_number

_VERSION = 3  # of a kept grade; raise it when grades or reasons change, and all are made anew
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

    Those on the list of `dictionary` are graded under its prior, and the grades are kept in the
    archive. Grading ends after the newest `most` games that lacked grades, or once `stop()` is
    true.
    """
    limits = Limits(stop=stop, memory=memory, threads=threads, progress=progress)
    with Archive() if archive is None else nullcontext(expect(archive, Archive, "archive")) as kept:
        return coach_within(kept, or_default(dictionary), since, most, limits)


def coach_within(
    archive: Archive,
    chosen: Dictionary,
    since: date | None,
    most: int | None,
    limits: Limits,
    elsewhere: Callable[..., GameGrade] | None = None,
) -> Coaching:
    """`elsewhere(work, *arguments)` grades in a helper process, a game at a time."""
    first = as_day(since or date.min, "since")
    games = [game for game in archive.finished() if game.day >= first]
    chosen = _list_to_coach(games, chosen)
    own = [game for game in games if was_played_on(game, chosen)]
    if others := len(games) - len(own):
        notify(Kind.OTHER_LISTS, games=others)
    with archive._rows(write=False) as rows:
        stored = rows.grades()
    bases = {game: _basis(game, chosen) for game in own}
    texts = {game: stored.get((game.id, basis)) for game, basis in bases.items()}
    grades = {game: _read_grade(text) for game, text in texts.items() if text}
    lacking = [game for game in own if game not in grades][::-1][:most]
    for done, (game, found) in enumerate(_grade_all(lacking, chosen, limits, elsewhere), 1):
        grades[game] = found
        with archive._rows(write=True) as rows:
            rows.keep_grade(game.id, bases[game], json.dumps(found))
            is_as_played = game.prior == chosen.prior.name and chosen._guess_list is None
            if game.loss is None and is_as_played:
                rows.note_totals(game.id, found.loss, found.luck)
        if limits.progress:
            limits.progress(Progress(done, len(lacking), "games graded"))
    in_order = [GradedGame(game.id, game.day, grades[game]) for game in games if game in grades]
    return summarise(len(games), len(own) - len(grades), in_order, chosen.prior)


def _list_to_coach(games: list[SavedGame], chosen: Dictionary) -> Dictionary:
    """The chosen one. If no game was played on it and it has no prior, the commonest built-in."""
    if chosen.prior.weights or any(was_played_on(game, chosen) for game in games):
        return chosen
    lists = Counter((game.words, game.length) for game in games if game.words in LIST_NAMES)
    usable = (one for one, _ in lists.most_common() if one[1] in list_lengths(one[0]))
    return next((Dictionary.builtin(*one) for one in usable), chosen)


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
    games: list[SavedGame],
    dictionary: Dictionary,
    limits: Limits,
    elsewhere: Callable[..., GameGrade] | None,
) -> Iterator[tuple[SavedGame, GameGrade]]:
    """A game to each thread. A stop waits for the next grade, but an exception does not."""
    if not games:
        return
    is_quick, threads = len(games) > _MANY, min(thread_count(limits.threads), len(games))

    def grade_here(game: SavedGame, is_cancelled: Stop) -> GameGrade:
        own = replace(limits, stop=is_cancelled, memory=limits.memory // threads, threads=1)
        return _grade(game, dictionary, is_quick, own)

    def may_raise() -> bool:
        limits.should_stop()
        return False

    if elsewhere:
        grades: Iterator[GameGrade] = (
            elsewhere(_grade, one, dictionary, is_quick) for one in games
        )
    else:
        from scoredle.solver.workers import warm_up

        warm_up(dictionary)
        grades = side_by_side(grade_here, games, threads, may_raise)
    for pair in zip(games, grades, strict=True):
        yield pair
        if limits.should_stop():
            return


def _grade(game: SavedGame, dictionary: Dictionary, is_quick: bool, limits: Limits) -> GameGrade:
    counted = review(
        game.guesses,
        game.answers[0],
        dictionary,
        mode=game.mode,
        max_guesses=game.max_guesses,
        puzzle=puzzle_number(max(game.day, FIRST_PUZZLE)),
    )
    work = _QUICK_WORK if is_quick else budget_for(counted.position)
    return GameGrade.of(grade_within(counted, work, replace(limits, seconds=None)))
