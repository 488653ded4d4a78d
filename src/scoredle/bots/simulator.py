"""Letting a strategy play many games."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, partial
from statistics import fmean, stdev

from scoredle.bots.crowd import crowd_for
from scoredle.bots.strategies import CROWD, OPTIMAL, named_strategy, suggest
from scoredle.errors import ScoredleError, expect
from scoredle.game.boards import AnyPosition, Boards
from scoredle.game.position import Position, read_opening, unfinished
from scoredle.game.puzzles import check_game_count, read_answers, sample_answers
from scoredle.game.state import admitting
from scoredle.notices import Kind, notify
from scoredle.parallel import side_by_side, thread_count
from scoredle.progress import Progress, Reporter, Stop
from scoredle.results import result
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.limits import Limits, budget_for
from scoredle.trees.games import Answers, Strategy, play_all
from scoredle.trees.tree import PlayedGame, cost_of
from scoredle.words.calendar import Calendar, as_day
from scoredle.words.dictionary import Dictionary, before_day, words_in

SIMULATION_BUDGET = 25_000_000_000

_HARDEST = 10
_USUAL_SAMPLE, _CROWDS_SAMPLE = 100, 1000


@result
class Simulation:
    """How a strategy did. `distribution` counts the games won with each number of guesses.

    Over all answers, `mean` is `weighted` if there is a prior; over named targets it is plain.
    Over a sample, or past puzzles, it is an estimate, with a `standard_error`.
    """

    games: int
    total: int
    losses: int
    mean: float
    weighted: bool
    standard_error: float | None
    distribution: dict[int, int]
    hardest: tuple[str, ...]
    prior: str
    prior_note: str
    played: tuple[PlayedGame, ...]
    by_answer: dict[str, float] | None = None  # the crowd's mean on each of its targets


def simulate(
    position: AnyPosition | None = None,
    strategy: str | Strategy = OPTIMAL,
    *,
    opener: str | None = None,
    opening: Iterable[str] | None = None,
    targets: Iterable[str] | None = None,
    games: int | None = None,
    seed: int | None = None,
    since: date | None = None,
    until: date | None = None,
    calendar: Calendar | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Simulation:
    """Play from `position` against each of `targets`, by default every likely answer.

    `games` and `seed` play a random sample instead, as several boards always do (by default 100
    games). Their targets are answers joined by commas. `since` and `until` play the puzzles of a
    `calendar`, each with the prior as it stood before its day.

    A strategy is a built-in name, or any callable from a position to a legal guess. It is asked
    once for each position, however many games pass through it. `opener` replaces its first guess,
    and `opening` its first few.
    The strategy `crowd` plays at random, from `seed`, and `games` times against each target.
    `progress` is called as games end.
    """
    position = unfinished(position, Boards)
    sampled = games is not None or seed is not None
    fixed = read_opening(position, opener, opening)
    limits = Limits(work=SIMULATION_BUDGET, threads=threads, memory=memory, progress=progress)
    if since or until:
        if (
            not since
            or (sampled and strategy != CROWD)
            or games
            or targets is not None
            or not _is_a_start(position)
        ):
            raise ScoredleError(
                "Past puzzles need a first day, one empty board, and no other answers",
                setting="since",
            )
        (start,), calendar = position.boards, Calendar() if calendar is None else calendar
        puzzles = _puzzles_between(calendar, since, until, start.dictionary)
        if strategy == CROWD:
            return _simulate_crowd(start, list(puzzles.values()), 1, seed, fixed, progress)
        return _simulate_days(start, puzzles, calendar, strategy, fixed, limits)
    if strategy == CROWD:
        return _crowds_games(position, targets, games, seed, fixed, progress)
    if targets is not None and sampled:
        raise ScoredleError("A sample will draw the answers, so none can be named", setting="games")
    sampled |= targets is None and len(position.boards) > 1
    if sampled:
        answers = sample_answers(position, _USUAL_SAMPLE if games is None else games, seed or 0)
    elif targets is None:
        answers = [(answer,) for answer in position.boards[0].candidates]
    else:
        position = admitting(position, *",".join(targets := words_in(targets)).split(","))
        answers = _read_targets(position, targets)
    if isinstance(strategy, str):
        strategy = named_strategy(strategy, position, fixed, limits)
    distinct = list(dict.fromkeys(answers))
    played = {}
    for words, guesses in play_all(position, strategy, distinct, fixed):
        pairs = zip(position.boards, words, strict=True)
        played[words] = PlayedGame(",".join("" if one.won else w for one, w in pairs), guesses)
        if progress:
            progress(Progress(len(played), len(distinct), "games played"))
    weighted = targets is None and not sampled and bool(position.dictionary.prior.weights)
    return _summarise([played[answer] for answer in answers], position, weighted, sampled)


def _crowds_games(
    position: AnyPosition,
    targets: Iterable[str] | None,
    games: int | None,
    seed: int | None,
    fixed: list[str],
    progress: Reporter | None,
) -> Simulation:
    if len(position.boards) > 1:
        raise ScoredleError("The crowd plays on one board only", setting="boards")
    (start,) = position.boards
    if targets is None:
        drawn = sample_answers(start, _CROWDS_SAMPLE if games is None else games, seed or 0)
        return _simulate_crowd(start, [word for (word,) in drawn], 1, seed, fixed, progress)
    answers = [word for (word,) in _read_targets(start, targets)]
    each = _USUAL_SAMPLE if games is None else games
    check_game_count(each * len(answers))
    found, costs = _simulate_crowd(start, answers, each, seed, fixed, progress), defaultdict(list)
    for game in found.played:
        costs[game.answer].append(game.cost)
    return replace(found, by_answer={word: fmean(own) for word, own in costs.items()})


def _simulate_crowd(
    start: Position,
    answers: list[str],
    each: int,
    seed: int | None,
    fixed: list[str],
    progress: Reporter | None,
) -> Simulation:
    crowd, played = crowd_for(start.dictionary, answers), []
    choose = partial(crowd.guess, rng=random.Random(seed or 0))
    for answer in (word for word in answers for _ in range(each)):
        ((_, guesses),) = play_all(start, choose, [(answer,)], fixed)
        played.append(PlayedGame(answer, guesses))
        if progress:
            progress(Progress(len(played), each * len(answers), "games played"))
    return _summarise(played, start, weighted=False, sampled=True)


def _is_a_start(position: AnyPosition) -> bool:
    return len(position.boards) == 1 and not position.clues


def _simulate_days(
    start: Position,
    puzzles: dict[date, str],
    calendar: Calendar,
    strategy: str | Strategy,
    fixed: list[str],
    limits: Limits,
) -> Simulation:
    if start.dictionary.lexicon.history:
        dictionary = start.dictionary.with_history(calendar=calendar, day=max(puzzles))
        start = Position(dictionary, mode=start.mode, max_guesses=start.max_guesses)
    played = []
    for game in _play_days(start, puzzles, strategy, fixed, limits):
        played.append(game)
        if limits.progress:
            limits.progress(Progress(len(played), len(puzzles), "puzzles played"))
    return _summarise(played, start, weighted=False, sampled=True)


def _summarise(
    played: list[PlayedGame], position: AnyPosition, weighted: bool, sampled: bool
) -> Simulation:
    counts, dictionary = cost_of(played), position.dictionary
    error = None
    if sampled and len(played) > 1:
        error = stdev(game.cost for game in played) / len(played) ** 0.5
    by_difficulty = sorted(set(played), key=lambda game: (-game.cost, game.answer))
    return Simulation(
        games=len(played),
        total=counts.total,
        losses=counts.losses,
        mean=(cost_of(played, dictionary) if weighted else counts).mean,
        weighted=weighted,
        standard_error=error,
        distribution=dict(sorted(Counter(game.cost for game in played if game.won).items())),
        hardest=tuple(dict.fromkeys(game.answer for game in by_difficulty))[:_HARDEST],
        prior=dictionary.prior.name,
        prior_note=dictionary.prior.note,
        played=tuple(played),
    )


def _read_targets(position: AnyPosition, targets: Iterable[str]) -> list[Answers]:
    games = [read_answers(position, target) for target in words_in(targets)]
    if not games:
        raise ScoredleError("There are no targets to play")
    for board, words in zip(position.boards, zip(*games, strict=True), strict=True):
        if strays := set(words).difference(board.valid):
            raise ScoredleError(
                f"The target {position.dictionary.capitals(min(strays))} does not fit the clues"
            )
    return games


def _puzzles_between(
    calendar: Calendar, since: date, until: date | None, dictionary: Dictionary
) -> dict[date, str]:
    """Never today's, which the results would give away."""
    yesterday, since = date.today() - timedelta(1), as_day(since, "since")
    until = min(as_day(until or yesterday, "until"), yesterday)
    if since > until:
        raise ScoredleError(f"There is no past puzzle from {since} to {until}", setting="since")
    known = expect(calendar, Calendar, "calendar").items()
    puzzles = {day: word for day, word in known if since <= day <= until and word in dictionary}
    if not puzzles:
        lacks = f"The calendar has no answer of the word list {dictionary.name}"
        raise ScoredleError(f"{lacks} from {since} to {until}", setting="calendar")
    if missing := (until - since).days + 1 - len(puzzles):
        notify(Kind.CALENDAR_GAPS, words=dictionary.name, days=missing)
    return puzzles


def _play_days(
    start: Position,
    puzzles: dict[date, str],
    strategy: str | Strategy,
    opening: list[str],
    limits: Limits,
) -> Iterator[PlayedGame]:
    """Each puzzle is played with only what was known the day before.

    To save time, `optimal` chooses its opener only once a month.
    """
    # A user's strategy may not expect threads. Ours searches each day on one, to be repeatable.
    threads = 1 if callable(strategy) else thread_count(limits.threads)
    limits = replace(limits, work=budget_for(start), threads=1, progress=None)

    def on(day: date) -> Position:
        dictionary = before_day(start.dictionary, day)
        return Position(dictionary, mode=start.mode, max_guesses=start.max_guesses)

    def choose(position: Position, stop: Stop | None = None) -> str:
        if callable(strategy):
            return strategy(position)
        return suggest(strategy, position, 1, replace(limits, stop=stop))[0].guess

    monthly = cache(lambda first: choose(on(first)))

    def play(day: date, stop: Stop | None) -> PlayedGame:
        first = opening or ([monthly(day.replace(day=1))] if strategy == OPTIMAL else [])
        ((_, guesses),) = play_all(on(day), partial(choose, stop=stop), [(puzzles[day],)], first)
        return PlayedGame(puzzles[day], guesses)

    first, *others = puzzles
    yield play(first, None)  # compiles on this thread, where Ctrl-C is heard
    yield from side_by_side(play, others, threads)
