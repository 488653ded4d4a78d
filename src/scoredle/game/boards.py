"""Several boards at once, as in Quordle: each guess goes to every unsolved board.

A clue's pattern is those of the boards joined by commas, with an empty one for a solved board.
"""

from collections.abc import Iterable
from typing import TypeVar, cast

from scoredle.errors import ContradictionError, Fault, PatternError, ScoredleError, expect
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES, ClueLike, State
from scoredle.phrases import plural, quoted
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import read_pattern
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
        """Each board on its own. One that is solved has no later clues."""
        return self._boards

    @property
    def _identity(self) -> tuple[object, ...]:
        return *super()._identity, self._count

    def _clear(self) -> None:
        self._boards = (Position(self.dictionary, max_guesses=self.max_guesses),) * self._count

    def _read_pattern(self, text: str) -> str:
        is_open = [not board.won for board in self._boards]
        patterns = read_patterns(text, is_open, len(self.clues) + 1, self.dictionary.length)
        return ",".join(patterns)

    def _narrow(self, clue: Clue) -> None:
        boards = list(self._boards)
        for index, pattern in enumerate(clue.pattern.split(",")):
            try:
                boards[index] = (
                    boards[index].after(clue.guess, pattern) if pattern else boards[index]
                )
            except (ContradictionError, PatternError) as error:
                error.cause = Fault.ON_BOARD.of(board=index + 1, cause=error.cause)
                error.args = (str(error.cause),)
                raise
        self._boards = tuple(boards)


AnyPosition = Position | Boards
Either = TypeVar("Either", bound=AnyPosition)


def open_boards(position: AnyPosition) -> list[Position]:
    return [board for board in position.boards if not board.won]


def after_patterns(position: Either, guess: str, patterns: Iterable[str]) -> Either:
    """The position after a guess has shown a pattern on each open board."""
    return cast(Either, position.after(guess, ",".join(patterns)))


def read_patterns(text: str, is_open: list[bool], row: int, length: int) -> tuple[str, ...]:
    """A typed row as a pattern for each board, which is empty for a solved one."""
    typed = [part.strip() for part in text.split(",")]
    if len(typed) == 1 < sum(is_open):  # spaces will do for commas
        typed = text.split()
    if len(typed) == sum(is_open):  # the solved boards' commas may be left out
        rest = iter(typed)
        typed = [next(rest) if board_is_open else "" for board_is_open in is_open]
    if len(typed) != len(is_open):
        raise PatternError(
            f"{quoted(text)} has {plural(len(typed), 'pattern')} for {len(is_open)} boards: "
            "separate them by commas"
        )
    for number, (part, board_is_open) in enumerate(zip(typed, is_open, strict=True), 1):
        if bool(part) != board_is_open:
            advice = "not solved: give its pattern" if board_is_open else "solved: leave it empty"
            raise PatternError(f"In row {row}, board {number} is {advice}")
    return tuple(part and read_pattern(part, length) for part in typed)


def check_board_count(count: int) -> int:
    if not 1 <= expect(count, int, "count") <= MAX_BOARDS:
        raise ScoredleError(f"A game has 1 to {MAX_BOARDS} boards, not {count}")
    return count
