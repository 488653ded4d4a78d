"""scoredle assist"""

from collections.abc import Sequence
from typing import Annotated

from typer import Option

from scoredle.actions.games import note_unlisted, repair
from scoredle.actions.player import Player
from scoredle.cli.conversation import Conversation
from scoredle.cli.options import (
    BoardCount,
    Clues,
    Day,
    HighContrast,
    Machine,
    Picture,
    Puzzle,
    Setup,
    StrategyName,
)
from scoredle.cli.terminal import note
from scoredle.cli.tiles import COUNTS_LEGEND, prior_line
from scoredle.errors import ContradictionError, PatternError, ScoredleError
from scoredle.game.boards import AnyPosition
from scoredle.game.corrections import OBSCURE, Correction
from scoredle.game.variants import Variant
from scoredle.phrases import counts, plural, quoted
from scoredle.reviews.answers import has_nyt_words
from scoredle.reviews.grids import as_clues
from scoredle.rules.patterns import TILE_SIGNS
from scoredle.words.dictionary import with_played
from scoredle.words.priors import COMMON
from scoredle.words.puzzle_numbers import choose_puzzle

_MOST_FIXES = 6
_SEVERAL_BOARDS = (
    "\nGive the colours of each unsolved board, separated by commas: `crane NNYNG,GNNNN`.\n"
    + COUNTS_LEGEND
)


def assist(
    setup: Setup,
    machine: Machine,
    clues: Clues = None,
    no_spoilers: Annotated[
        bool, Option("--no-spoilers", help="Show nothing until you ask, with /nudge or /hint.")
    ] = False,
    strategy: StrategyName = "optimal",
    image: Picture = None,
    puzzle: Puzzle = None,
    date: Day = None,
    boards: BoardCount = None,
    high_contrast: HighContrast = False,
) -> None:
    """Get hints, turn by turn, for a game that you play elsewhere.

    Examples:
      scoredle assist
      scoredle assist --hard --no-spoilers
      scoredle assist --boards 4
    """
    clues = [*as_clues(setup.seen(image)), *(clues or ())]
    start = setup.state(Variant.chosen(boards), [], choose_puzzle(puzzle, date))
    with setup.player(machine.limits()) as player:
        assistant = _Assistant(player, start, clues, not no_spoilers, high_contrast)
        assistant.strategy = strategy
        assistant.run()


class _Assistant(Conversation):
    instructions = (
        "Type your word and its colours, as in `crane NNYNG` (G green, Y yellow, N grey),\n"
        "or the colours alone if you played the word that the prompt names.\n"
        "Also: /undo, /edit ROW [WORD] COLOURS, /words, /hint, /nudge, /check WORD, /quit."
    )

    def __init__(
        self,
        player: Player,
        start: AnyPosition,
        clues: list[str],
        forthcoming: bool,
        high_contrast: bool,
    ) -> None:
        super().__init__(player, position := start.with_clues(clues), forthcoming, high_contrast)
        self._start = start  # without the unlisted words of rows that may yet be mended
        self._forthcoming = forthcoming
        self._word: str | None = None  # what colours typed alone belong to
        self._fixes: list[Correction[AnyPosition]] = []
        self._earlier: list[AnyPosition] = list(position.history[:-1])
        if len(position.boards) > 1:
            self.instructions += _SEVERAL_BOARDS
        self.commands |= {"undo": self._undo, "edit": self._edit, "fix": self._fix}

    @property
    def finished(self) -> bool:
        return self.position.won  # a full board stays open, in case a row was mistyped

    @property
    def prompt(self) -> str:
        if self.position.over:
            return "/undo, /edit or /quit: "
        named = (
            f" (colours of {self.tiles.capitals(self._word)}, or a word):" if self._word else ":"
        )
        return super().prompt.replace(":", named)

    def run(self) -> None:
        self.console.print(prior_line(self.position.dictionary, COMMON) + self.instructions)
        if self.position.dictionary.prior.name == COMMON and has_nyt_words(
            self.position.dictionary
        ):
            self.console.print("If you play the NYT, --prior history skips its past answers.")
        self.go_to(self.position)
        self.talk()

    def go_to(self, position: AnyPosition) -> None:
        super().go_to(position)
        self._word, self._fixes = None, []
        note_unlisted(position)
        if position.won:
            self.console.print(f"\nSolved in {plural(len(position.clues), 'guess', 'guesses')}.")
        elif position.over:
            self.console.print("\nOut of guesses. /words lists what it could have been.")
        elif self._forthcoming:
            if fixes := self._repairs(position.clues):
                self.console.print(f"\n{OBSCURE}.")
                self._offer(fixes)
            self.console.print()
            self.suggest()

    def suggest(self) -> str:
        self._word = super().suggest()
        return self._word

    def move(self, line: str) -> None:
        words = self.position.dictionary
        if sum(sign not in TILE_SIGNS for sign in line) > 1:  # or it is colours, with a slip
            words = with_played(words, [line])
        if line in words:
            self._word = words.lookup(line)
            note_unlisted(self._start, line)
            self.console.print(f"Which colours did {self.tiles.capitals(self._word)} get?")
        else:
            self._change([*self.position.clues, self._read_row(line, self._word)])

    def _read_row(self, text: str, usual_word: str | None) -> tuple[str, str]:
        word, _, colours = text.replace("=", " ", 1).partition(" ")
        if colours and len(word) > 1 and not self._is_colours(word):
            return word, colours
        if text.isalpha() and not set(text) <= TILE_SIGNS.keys():
            self.position.dictionary.lookup(text)  # says why it is no word
        if usual_word is None:
            raise ScoredleError("Give the word with its colours, as in crane NNYNG")
        return usual_word, text

    def _is_colours(self, text: str) -> bool:
        """Whether this is the first of several boards' patterns."""
        is_pattern = set(text) <= {*TILE_SIGNS, ","} and text not in self.position.dictionary
        return is_pattern and len(self.position.boards) > 1

    def _change(self, clues: list[tuple[str, str]]) -> None:
        try:
            self._accept(self._start.with_clues(clues))
        except (ContradictionError, PatternError) as error:
            fixes = self._repairs(clues)
            note(str(error))
            self._offer(fixes)

    def _repairs(self, clues: Sequence[tuple[str, str]]) -> list[Correction[AnyPosition]]:
        return repair(self.player, self._start, clues)[:_MOST_FIXES]

    def _accept(self, position: AnyPosition) -> None:
        self._earlier.append(self.position)
        self.go_to(position)

    def _offer(self, fixes: list[Correction[AnyPosition]]) -> None:
        self._fixes = fixes
        for number, fix in enumerate(fixes, 1):
            position = fix.position.boards[fix.board - 1]
            board = f" of board {fix.board}" if len(fix.position.boards) > 1 else ""
            self.console.print(
                f"/fix {number}: row {fix.row}{board} was",
                self.tiles.row(position.clues[fix.row - 1]),
                f" {counts(position.valid_count, position.likely_count)}"
                if self.show_counts
                else "",
            )

    def _undo(self, _: str) -> None:
        if not self._earlier:
            raise ScoredleError("There is nothing to undo")
        self.go_to(self._earlier.pop())

    def _edit(self, text: str) -> None:
        number, _, rest = text.partition(" ")
        clues: list[tuple[str, str]] = list(self.position.clues)
        row = _index(number, len(clues), "row")
        clues[row] = self._read_row(rest.strip(), clues[row][0])
        self._change(clues)

    def _fix(self, number: str) -> None:
        self._accept(self._fixes[_index(number, len(self._fixes), "fix")].position)


def _index(number: str, count: int, thing: str) -> int:
    numbers = [str(index + 1) for index in range(count)]
    if number not in numbers:
        choice = f"give a number from 1 to {count}" if count else "there is none yet"
        raise ScoredleError(f"There is no {thing} {quoted(number)}: {choice}")
    return numbers.index(number)
