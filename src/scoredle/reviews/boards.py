"""A game on several boards, row by row. It is counted, not graded."""

from collections.abc import Iterable

from scoredle.errors import ScoredleError
from scoredle.game.boards import AnyPosition, Boards
from scoredle.game.match import MultiGame
from scoredle.game.puzzles import read_answers
from scoredle.game.state import admitting
from scoredle.results import result
from scoredle.reviews.counts import Review, Turn, review
from scoredle.rules.modes import Mode
from scoredle.words.dictionary import Dictionary, or_default, with_played, words_in


@result
class BoardsReview:
    """`boards` has the review of each board.

    `answer` and each turn's pattern join theirs by commas, and counts add up over the open boards.
    """

    answer: str
    won: bool
    over: bool
    mode: Mode
    max_guesses: int
    puzzle: None
    valid: int
    likely: int
    turns: tuple[Turn, ...]
    boards: tuple[Review, ...]
    prior: str
    prior_note: str


def review_boards(
    guesses: Iterable[str],
    answers: str | Iterable[str],
    dictionary: Dictionary | None = None,
    *,
    max_guesses: int | None = None,
) -> BoardsReview:
    """Count the words left on each board of a game, finished or not."""
    named, played = (
        answers.split(",") if isinstance(answers, str) else list(answers),
        words_in(guesses),
    )
    dictionary = with_played(or_default(dictionary), named + played)
    game = MultiGame(named, dictionary, max_guesses=max_guesses)
    for guess in played:
        game.guess_and_check_word(guess)
    if not game.clues:
        raise ScoredleError("Give the guesses to review, as in: slant drink sushi")
    end = game.position
    boards = tuple(
        review(
            [guess for guess, _ in board.clues], answer, end.dictionary, max_guesses=end.max_guesses
        )
        for board, answer in zip(end.boards, game.answers, strict=True)
    )
    turns = []
    for row, (guess, pattern) in enumerate(end.clues):
        own = [board.turns[row] for board in boards if row < len(board.turns) - board.won]
        valid, likely = sum(turn.valid or 0 for turn in own), sum(turn.likely or 0 for turn in own)
        turns.append(Turn(guess, pattern, valid, likely))
    return BoardsReview(
        answer=",".join(game.answers),
        won=end.won,
        over=end.over,
        mode=end.mode,
        max_guesses=end.max_guesses,
        puzzle=None,
        valid=sum(board.valid for board in boards),
        likely=sum(board.likely for board in boards),
        turns=tuple(turns),
        boards=boards,
        prior=end.dictionary.prior.name,
        prior_note=end.dictionary.prior.note,
    )


def count_game(start: AnyPosition, guesses: Iterable[str], answer: str) -> Review | BoardsReview:
    """Review a game of any variant by the rules of `start`. Answers are typed with commas."""
    start = admitting(start, *answer.split(","))
    answers, limit = read_answers(start, answer), start.max_guesses
    if isinstance(start, Boards):
        return review_boards(guesses, answers, start.dictionary, max_guesses=limit)
    return review(guesses, answer, start.dictionary, mode=start.mode, max_guesses=limit)
