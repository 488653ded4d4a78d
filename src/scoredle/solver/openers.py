"""The exact values of many guesses, or of the best few."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import fields, replace

from scoredle.errors import IllegalGuessError, ScoredleError
from scoredle.files import FilePath
from scoredle.game.position import Position, bot_guesses, read_opening, unfinished
from scoredle.phrases import quoted
from scoredle.progress import Reporter, Stop
from scoredle.results import result
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.bounds import Value
from scoredle.solver.checkpoint import Checkpoint
from scoredle.solver.cluster import connect
from scoredle.solver.limits import Limits
from scoredle.solver.listing import Listing
from scoredle.solver.openings import NextWords
from scoredle.solver.solutions import solve_on
from scoredle.solver.workers import Threads
from scoredle.trees.costs import Cost
from scoredle.words.dictionary import words_in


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
    commas are an opening, and so are the guesses of the result.
    """
    position = unfinished(position)
    if top is not None and top < 1:
        raise ScoredleError(f"Ask for at least 1 opener, not {top}")
    limits = Limits(
        seconds_each=seconds_each, stop=stop, threads=threads, memory=memory, progress=progress
    )
    fixed, named = read_opening(position, None, opening), None if only is None else words_in(only)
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
        search = Listing(workers, limits, list(guesses), top, record)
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
        guesses = list(bot_guesses(position))
        best = NextWords(workers, limits, fixed).best(guesses, top or len(guesses))
        openings = [(*fixed, word) for word in best]
    openers = []
    for words in openings:
        found = vars(solve_on(workers, replace(limits, progress=None), words))
        figures = {field.name: found[field.name] for field in fields(Opener)[1:]}
        openers.append(Opener(",".join(words), **figures))
    openers.sort(key=lambda one: (-one.win_chance, one.mean, one.guess))
    proven = all(one.proven for one in openers) and not limits.should_stop()
    prior = position.dictionary.prior
    return Ranking(tuple(openers[:top]), proven, prior.name, prior.note)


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
