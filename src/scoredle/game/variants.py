"""Choosing among the classic game, several boards and the adversary."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from scoredle.errors import ScoredleError
from scoredle.game.boards import MAX_BOARDS, AnyPosition, Boards, check_board_count
from scoredle.game.match import Adversary, Match, MultiGame, Scoredle
from scoredle.game.position import Position
from scoredle.game.puzzles import choose_answers
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.phrases import quoted
from scoredle.rules.modes import Mode, read_mode
from scoredle.words.dictionary import Dictionary

CLASSIC, ADVERSARY = "classic", "adversary"


@dataclass(frozen=True)
class Variant:
    """One board with a fixed answer is the classic game."""

    boards: int = 1
    adversary: bool = False

    def __post_init__(self) -> None:
        if check_board_count(self.boards) > 1 and self.adversary:
            raise ScoredleError("The adversary plays on one board", setting="boards")

    @staticmethod
    def named(name: str) -> "Variant":
        if name not in VARIANTS:
            raise ScoredleError(
                f"Unknown variant {quoted(name)}: choose {CLASSIC}, {ADVERSARY}, "
                f"or boards-2 to boards-{MAX_BOARDS}"
            )
        return VARIANTS[name]

    @staticmethod
    def chosen(boards: int | None, adversary: bool = False, answer: str | None = None) -> "Variant":
        """Unless `boards` says otherwise, there is a board for each answer named."""
        return Variant((answer or "").count(",") + 1 if boards is None else boards, adversary)

    @staticmethod
    def of(game: Match) -> "Variant":
        return Variant(len(game.position.boards), isinstance(game, Adversary))

    @property
    def name(self) -> str:
        """As saved games have it."""
        if self.boards > 1:
            return f"boards-{self.boards}"
        return ADVERSARY if self.adversary else CLASSIC

    def start(self, dictionary: Dictionary, mode: str, max_guesses: int | None) -> AnyPosition:
        """The position before the first guess. Without `max_guesses`, the usual limit holds."""
        if self.adversary:
            if max_guesses is not None:
                raise ScoredleError("The adversary sets no guess limit", setting="max_guesses")
            return Adversary(dictionary, mode=mode).position
        if self.boards == 1:
            limit = DEFAULT_MAX_GUESSES if max_guesses is None else max_guesses
            return Position(dictionary, mode=mode, max_guesses=limit)
        if read_mode(mode) != Mode.NORMAL:
            raise ScoredleError(
                f"Several boards are played in normal mode only: in {read_mode(mode)} mode "
                "one board's clues would forbid another board's answer"
            )
        return Boards(self.boards, dictionary, max_guesses=max_guesses)

    def new_game(
        self,
        start: AnyPosition,
        answer: str | None = None,
        seed: int | None = None,
        daily: bool = False,
        today: date | None = None,
    ) -> Match:
        """A game for the answers named, those of a seed or of today, or else random ones."""
        if not self.adversary:
            return self.game(start, choose_answers(start, answer, seed, daily, today))
        if answer is not None or seed is not None or daily:
            raise ScoredleError(
                "The adversary fixes no answer, so it has no seed and no daily puzzle either",
                setting="adversary",
            )
        return self.game(start, ())

    def game(self, start: AnyPosition, answers: Sequence[str]) -> Match:
        if self.adversary:
            return Adversary(start.dictionary, mode=start.mode)
        if self.boards > 1:
            return MultiGame(answers, start.dictionary, max_guesses=start.max_guesses)
        return Scoredle(
            answers[0], start.dictionary, mode=start.mode, max_guesses=start.max_guesses
        )


VARIANTS = {
    variant.name: variant
    for variant in (*map(Variant, range(1, MAX_BOARDS + 1)), Variant(adversary=True))
}
