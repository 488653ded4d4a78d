"""The exact values of many guesses, or of the best few."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import fields, replace

from scoredle.errors import IllegalGuessError, ScoredleError
from scoredle.files import FilePath
from scoredle.game.position import Position, bot_guesses, fixable_guesses, read_opening, unfinished
from scoredle.phrases import quoted
from scoredle.progress import Progress, Reporter, Stop
from scoredle.results import result
from scoredle.rules.modes import Mode
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits
from scoredle.solver.openings import NextWords
from scoredle.solver.workers import Threads
from scoredle.trees.tree import Cost
from scoredle.words.dictionary import words_in
from scoredle.workbench.checkpoints import Checkpoint
from scoredle.workbench.cluster import connect
from scoredle.workbench.pairs import BestPairs
from scoredle.workbench.ranking import OpenerRanking
from scoredle.workbench.solutions import solve_on

_COUNTED_ANYWAY = 10


@result
class Opener:
    """A guess with the best play found after it. No play beats the `bound_` values."""

    guess: str
    total: int
    losses: int
    mean: float
    win_chance: float
    proven: bool
    bound_mean: float
    bound_win_chance: float


@result
class Ranking:
    """`proven`: every value is exact, and no guess that is missing belongs in the list."""

    openers: tuple[Opener, ...]
    proven: bool
    prior: str
    prior_note: str


def rank_openers(
    position: Position | None = None,
    *,
    top: int | None = None,
    only: Iterable[str] | None = None,
    opening: Iterable[str] | None = None,
    pairs: bool = False,
    seconds_each: float | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    stop: Stop | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Ranking:
    """Value the guesses in `only`, by default all legal ones, or prove the best `top` of them.

    Equal values go by the alphabet. A guess that takes over `seconds_each` gets bounds instead.
    `checkpoint` is a file to record results in and to resume from; `scheduler` is Dask's address.

    With an `opening`, the guesses are fixed words to follow it. In `only`, words that are joined by
    commas are an opening, and so are the guesses of the result. With `pairs`, the best `top` of
    all openings of two words are found, in normal mode.
    """
    position = unfinished(position)
    if top is not None and top < 1:
        raise ScoredleError(f"Ask for at least 1 opener, not {top}")
    limits = Limits(
        seconds_each=seconds_each, stop=stop, threads=threads, memory=memory, progress=progress
    )
    fixed, named = read_opening(position, None, opening), None if only is None else words_in(only)
    if pairs:
        if fixed or named is not None or seconds_each or top is None:
            raise ScoredleError(
                "Pairs need a number to rank, and take no words, opening or time for each",
                setting="pairs",
            )
        return _rank_pairs(position, top, checkpoint, scheduler, limits)
    if fixed or any("," in text for text in named or ()):
        if checkpoint or scheduler or seconds_each:
            raise ScoredleError(
                "Openings take no checkpoint, cluster or time for each", setting="opening"
            )
        return _rank_openings(position, fixed, named, top, limits)
    guesses = bot_guesses(position) if named is None else {_checked(position, w) for w in named}
    extra = set(guesses).difference(bot_guesses(position))
    if extra and scheduler:
        raise ScoredleError(
            "A cluster values only the words of the guess list", setting="guess_list"
        )
    if not guesses:
        raise ScoredleError("There are no openers to rank")
    top = min(top or len(guesses), len(guesses))
    record = None if checkpoint is None else Checkpoint(checkpoint, position)
    cluster = None if scheduler is None else connect(scheduler, position, limits)
    with cluster or nullcontext(Threads(position, limits, extra)) as workers:
        search = OpenerRanking(workers, limits, list(guesses), top, record)
        values = search.run()
    openers = tuple(_opener(value, search.counts[value.guess]) for value in values)
    proven = len(values) == top and all(value.as_best.exact for value in values)
    return Ranking(openers, proven, position.dictionary.prior.name, position.dictionary.prior.note)


def _rank_openings(
    position: Position, fixed: list[str], named: list[str] | None, top: int | None, limits: Limits
) -> Ranking:
    typed = [[*fixed, *text.split(",")] for text in named or ()]
    openings = list(dict.fromkeys(tuple(read_opening(position, None, words)) for words in typed))
    extra = {*fixed, *(word for words in openings for word in words)}
    workers = Threads(position, limits, extra, max(map(len, openings), default=len(fixed) + 1))
    if named is None:
        read_opening(position, None, [*fixed, fixed[0]])  # there must be a row left
        guesses = list(fixable_guesses(position))
        best = NextWords(workers, limits, fixed).best(guesses, top or len(guesses))
        openings = [(*fixed, word) for word in best]
    openers = [_solved(workers, replace(limits, progress=None), words) for words in openings]
    openers.sort(key=lambda one: (-one.win_chance, one.mean, one.guess))
    proven = all(one.proven for one in openers) and not limits.should_stop()
    prior = position.dictionary.prior
    return Ranking(tuple(openers[:top]), proven, prior.name, prior.note)


def _rank_pairs(
    position: Position, top: int, checkpoint: FilePath | None, scheduler: str | None, limits: Limits
) -> Ranking:
    if position.mode is not Mode.NORMAL:
        raise ScoredleError(
            "Pairs are for normal mode: in the others, the second word is often illegal",
            setting="mode",
        )
    if position.guesses_left < 2 or not fixable_guesses(position)[1:]:
        raise ScoredleError("A pair needs two rows and two words to choose from")
    record = None if checkpoint is None else Checkpoint(checkpoint, position, pairs=True)
    cluster = None if scheduler is None else connect(scheduler, position, limits)
    with cluster or nullcontext(Threads(position, limits, fixed=2)) as workers:
        best = (search := BestPairs(workers, limits, top, record)).run()
    if workers.table.weight == len(position.candidates):
        openers = [_opener(Value(",".join(pair), Bounds(cost, cost)), cost) for pair, cost in best]
    else:  # weighted costs do not tell plain counts
        local = workers if isinstance(workers, Threads) else Threads(position, limits, fixed=2)
        openers = list(_counted(local, limits, [pair for pair, _ in best]))
    proven, prior = search.is_proven and len(openers) == len(best), position.dictionary.prior
    return Ranking(tuple(openers), proven, prior.name, prior.note)


def _counted(workers: Threads, limits: Limits, pairs: list[tuple[str, str]]) -> Iterator[Opener]:
    """Each pair with its games counted. A stop ends that, once there are a few to show."""
    for done, pair in enumerate(pairs):
        if done >= _COUNTED_ANYWAY and limits.should_stop():
            return
        if limits.progress:
            limits.progress(Progress(done, len(pairs), "pairs counted"))
        yield _solved(workers, replace(limits, stop=None, progress=None), pair)


def _solved(workers: Threads, limits: Limits, words: Sequence[str]) -> Opener:
    found = vars(solve_on(workers, limits, words))
    return Opener(",".join(words), **{one.name: found[one.name] for one in fields(Opener)[1:]})


def _checked(position: Position, word: str) -> str:
    try:
        return position.check_guess(word)
    except IllegalGuessError as error:
        raise IllegalGuessError(f"{quoted(word)} cannot be played here: {error}") from None


def _opener(value: Value, counts: Cost) -> Opener:
    return Opener(
        guess=value.guess,
        total=counts.total,
        losses=counts.losses,
        mean=value.cost.mean,
        win_chance=value.cost.win_chance,
        proven=value.bounds.exact,
        bound_mean=value.bounds.lower.mean,
        bound_win_chance=value.bounds.lower.win_chance,
    )
