"""A game, row by row."""

from collections.abc import Iterable
from dataclasses import field, replace
from datetime import date

from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.phrases import plural
from scoredle.results import result
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import score
from scoredle.words.dictionary import Dictionary, for_game, or_default, spelling_of, words_in
from scoredle.words.history import HISTORY, LISTED_UNTIL, puzzle_day, puzzle_number

FEW_WORDS = 10
NAME_THE_ANSWER = "If the game was lost, name its answer."  # a front end may add how


@result
class Turn:
    """One row. The counts are those after it; words are listed once few are left.

    In a grid without words, only `pattern` and `could_be`, the words that would show it, are known.
    """

    guess: str | None
    pattern: str
    valid: int | None = None
    likely: int | None = None
    valid_words: tuple[str, ...] | None = None
    likely_words: tuple[str, ...] | None = None
    probabilities: dict[str, float] | None = None  # of the likely words
    illegal: str | None = None
    could_be: tuple[str, ...] | None = None


@result
class Review:
    """A whole game. The counts are those before the first guess."""

    answer: str
    won: bool
    over: bool
    mode: Mode
    max_guesses: int
    puzzle: int | None
    valid: int
    likely: int
    turns: tuple[Turn, ...]
    remarks: tuple[str, ...]
    prior: str
    prior_note: str
    _end: Position = field(repr=False, compare=False)

    @property
    def position(self) -> Position:
        """Where the game ended; for a grid without words, where it began."""
        return self._end

    @property
    def has_words(self) -> bool:
        return bool(self._end.clues)


def review(
    guesses: Iterable[str],
    answer: str | None = None,
    dictionary: Dictionary | None = None,
    *,
    mode: str = Mode.NORMAL,
    max_guesses: int = DEFAULT_MAX_GUESSES,
    puzzle: int | None = None,
) -> Review:
    """Review a game, finished or not. Without `answer`, the last guess is the answer.

    With the number of the NYT's `puzzle`, the prior `history` is taken as it stood before it.
    """
    dictionary = or_default(dictionary)
    words = [dictionary.lookup(guess) for guess in words_in(guesses)]
    if not words:
        raise ScoredleError("Give the guesses to review, as in: slant chore sushi")
    remarks = []
    if answer is None and len(words) == max_guesses:
        remarks.append(
            f"Every guess was used, and {dictionary.capitals(words[-1])} is taken as the answer. "
            + NAME_THE_ANSWER
        )
    answer = words[-1] if answer is None else dictionary.lookup(answer)
    if answer not in dictionary.answers:
        remarks.append(
            f"{dictionary.capitals(answer)} is not among the "
            f"{plural(len(dictionary.answers), 'likely word')}, so it was added for this review."
        )
    day = None if puzzle is None else puzzle_day(puzzle)
    if day and day <= LISTED_UNTIL and dictionary.prior.name == HISTORY:
        remarks.append(
            f"The prior has no dates up to {LISTED_UNTIL}: it marks down later answers too, "
            "which favours this game's. For a game this old, the flat prior is fairer."
        )
    dictionary = for_game(dictionary, answer, day)
    clues = [(word, score(word, answer)) for word in words]
    end = Position(dictionary, clues, mode=mode, max_guesses=max_guesses)
    start, *later = end.history
    return Review(
        answer=answer,
        won=end.won,
        over=end.over,
        mode=start.mode,
        max_guesses=max_guesses,
        puzzle=puzzle,
        valid=start.valid_count,
        likely=start.likely_count,
        turns=tuple(map(_turn, later)),
        remarks=tuple(remarks),
        prior=dictionary.prior.name,
        prior_note=dictionary.prior.note,
        _end=end,
    )


def dated(game: Review) -> Review:
    """The game as one of the NYT's puzzles: today's, unless it has its number."""
    if game.puzzle is not None:
        return game
    puzzle = puzzle_number(date.today())
    if not game.has_words:
        return replace(game, puzzle=puzzle)
    guesses, dictionary = [clue.guess for clue in game._end.clues], game._end.dictionary
    again = review(
        guesses,
        game.answer,
        dictionary,
        mode=game.mode,
        max_guesses=game.max_guesses,
        puzzle=puzzle,
    )
    return replace(again, remarks=game.remarks)


def _turn(after: Position) -> Turn:
    *earlier, (guess, pattern) = after.clues
    return Turn(
        guess=guess,
        pattern=pattern,
        valid=after.valid_count,
        likely=after.likely_count,
        valid_words=after.valid if after.valid_count <= FEW_WORDS else None,
        likely_words=after.likely if after.likely_count <= FEW_WORDS else None,
        probabilities=after.probabilities if after.likely_count <= FEW_WORDS else None,
        illegal=why_illegal(guess, earlier, after.mode, spelling_of(after.dictionary)),
    )
