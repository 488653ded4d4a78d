"""Several boards at once, as in Quordle: each guess goes to every unsolved board.

A row's pattern is those of the boards joined by commas, with an empty one for a solved board.
Answers are joined in the same way.
"""

from collections.abc import Iterable, Sequence

from scoredle.errors import ContradictionError, PatternError, ScoredleError
from scoredle.game.match import Match
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES, ClueLike, State
from scoredle.phrases import plural, quoted
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win, read_pattern, score
from scoredle.words.dictionary import Dictionary

MAX_BOARDS = 32


class Boards(State):
    """`count` boards seen without their answers. By default there are `count + 5` guesses.

    A clue reads `"crane=NNYNG,GNNNN"`. The mode is always normal.
    """

    def __init__(
        self,
        count: int,
        dictionary: Dictionary | None = None,
        clues: Iterable[ClueLike] = (),
        *,
        max_guesses: int | None = None,
    ) -> None:
        self._count = check_board_count(count)
        limit = DEFAULT_MAX_GUESSES + count - 1 if max_guesses is None else max_guesses
        super().__init__(dictionary, clues, Mode.NORMAL, limit)

    @property
    def boards(self) -> tuple[Position, ...]:
        return self._boards

    def _clear(self) -> None:
        self._boards = (Position(self.dictionary, max_guesses=self.max_guesses),) * self._count

    def _read_pattern(self, text: str, earlier: Sequence[Clue]) -> str:
        before = earlier[-1].pattern.split(",") if earlier else None
        is_open = [before is None or not is_win(before[board]) for board in range(self._count)]
        typed = [part.strip() for part in text.split(",")]
        if len(typed) == 1 < sum(is_open):  # spaces will do for commas
            typed = text.split()
        if len(typed) == sum(is_open):  # the solved boards' commas may be left out
            rest = iter(typed)
            typed = [next(rest) if board_is_open else "" for board_is_open in is_open]
        if len(typed) != self._count:
            raise PatternError(
                f"{quoted(text)} has {plural(len(typed), 'pattern')} for {self._count} boards: "
                "separate them by commas"
            )
        for number, (part, board_is_open) in enumerate(zip(typed, is_open, strict=True), 1):
            if bool(part) != board_is_open:
                advice = (
                    "not solved: give its pattern" if board_is_open else "solved: leave it empty"
                )
                raise PatternError(f"In row {len(earlier) + 1}, board {number} is {advice}")
        return ",".join(part and read_pattern(part, self.dictionary.length) for part in typed)

    def _narrow(self, clue: Clue) -> None:
        boards = list(self._boards)
        for index, pattern in enumerate(clue.pattern.split(",")):
            try:
                boards[index] = (
                    boards[index].after(clue.guess, pattern) if pattern else boards[index]
                )
            except (ContradictionError, PatternError) as error:
                error.args = (f"Board {index + 1}: {error}",)
                raise
        self._boards = tuple(boards)

    def _score(self, guess: str, answer: str) -> str:
        pairs = zip(self._boards, answer.split(","), strict=True)
        return ",".join("" if board.won else score(guess, word) for board, word in pairs)


class MultiGame(Match):
    """A game with a board for each of `answers`: a list, or one text with commas."""

    def __init__(
        self,
        answers: str | Iterable[str],
        dictionary: Dictionary | None = None,
        *,
        max_guesses: int | None = None,
    ) -> None:
        words = answers.split(",") if isinstance(answers, str) else list(answers)
        self._position = start = Boards(len(words), dictionary, max_guesses=max_guesses)
        self._answers = tuple(map(start.dictionary.lookup, words))
        super().__init__(start.dictionary, start.mode, start.max_guesses)

    @property
    def answers(self) -> tuple[str, ...]:
        return self._answers

    @property
    def position(self) -> Boards:
        return self._position

    def _reply(self, word: str) -> str:
        pattern = self._position._score(word, ",".join(self._answers))
        self._position = self._position.after(word, pattern)
        return pattern


def check_board_count(count: int) -> int:
    if not 1 <= count <= MAX_BOARDS:
        raise ScoredleError(f"A game has 1 to {MAX_BOARDS} boards, not {count}")
    return count
