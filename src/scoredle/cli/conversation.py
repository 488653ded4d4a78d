"""What `play` and `assist` share: a board, and commands typed beside the moves."""

import sys
from collections.abc import Callable, Iterator

from rich.text import Text

from scoredle.actions.games import advise, check_guess, nudge
from scoredle.actions.player import Player
from scoredle.bots.strategies import OPTIMAL
from scoredle.cli.hint import show_lead, show_suggestions
from scoredle.cli.terminal import console, explain, read_line
from scoredle.cli.tiles import Tiles, draw_boards, each_board, words_left
from scoredle.errors import ScoredleError
from scoredle.game.boards import AnyPosition
from scoredle.game.match import Match
from scoredle.game.position import Position
from scoredle.game.state import NO_LIMIT
from scoredle.hints.hints import lead
from scoredle.phrases import counts, quoted

_MOST_WORDS = 200


class Conversation:
    """Reads lines until `finished`. One that starts with a slash is a command; others are moves."""

    instructions: str
    strategy = OPTIMAL

    def __init__(
        self,
        player: Player,
        position: AnyPosition,
        show_counts: bool,
        high_contrast: bool,
        on_stderr: bool = False,
    ) -> None:
        self.player, self.position = player, position
        self.show_counts = show_counts
        self.console = console(on_stderr)
        self.tiles = Tiles(self.console, position.dictionary, high_contrast)
        self._nudges: Iterator[str] | None = None
        self.commands: dict[str, Callable[[str], object]] = {
            "hint": lambda _: self.suggest(),
            "nudge": lambda _: self._nudge(),
            "check": self._check,
            "words": lambda _: self._list_words(),
            "counts": lambda _: self._toggle_counts(),
            "help": lambda _: self.console.print(self.instructions),
        }

    @property
    def finished(self) -> bool:
        return self.position.over

    @property
    def prompt(self) -> str:
        limit = "" if self.position.max_guesses == NO_LIMIT else f"/{self.position.max_guesses}"
        return f"Guess {len(self.position.clues) + 1}{limit}: "

    @property
    def game(self) -> AnyPosition | Match:
        return self.position

    def move(self, line: str) -> None:
        raise NotImplementedError

    def nudges(self) -> list[str]:
        return nudge(self.player, self.game, self.strategy)

    def talk(self) -> None:
        while not self.finished:
            line = read_line(self.prompt, self.console.stderr)
            if line is None or line.lower() in ("/quit", "/q"):
                return
            try:
                self._respond("/hint" if line == "?" else line)
            except ScoredleError as error:
                explain(error, error.setting)

    def go_to(self, position: AnyPosition) -> None:
        """Draw the new position: all of it for a person, the new rows for a pipe."""
        old, self.position, self._nudges = self.position.clues, position, None
        if not position.clues:
            return
        if self.console.is_terminal:
            self.console.print()
        first_row = len(old) if position.clues[:-1] == old and not self.console.is_terminal else 0
        if len(position.boards) == 1:
            rows = map(self._row, position.boards[0].history[first_row + 1 :])
            self.console.print(Text("\n").join(rows))
        else:
            width = self.console.width
            self.console.print(
                draw_boards(self.tiles, position.boards, width, self.show_counts, first_row)
            )

    def suggest(self) -> str:
        """Show the best guesses, and give the one that leads. A script's is the very best."""
        result = advise(self.player, self.position, self.strategy)
        if is_person := sys.stdin.isatty():
            show_lead(self.console, result, self.position.dictionary)
        show_suggestions(self.console, result, self.position.dictionary)
        return (lead(result) if is_person else result.suggestions[0]).guess

    def _respond(self, line: str) -> None:
        name, _, rest = line[1:].partition(" ")
        if line.startswith("/") and name.lower() in self.commands:
            self.commands[name.lower()](rest.strip())
        elif line.startswith("/"):
            raise ScoredleError(f"Unknown command {quoted(line)}: /help lists them")
        elif line:
            self.move(line)

    def _row(self, after: Position) -> Text:
        counted = self.show_counts and not after.won
        left = f"  {counts(after.valid_count, after.likely_count)}" if counted else ""
        return self.tiles.row(after.clues[-1]) + left

    def _list_words(self) -> None:
        most = _MOST_WORDS // len(self.position.boards)
        self.console.print(each_board(self.position, lambda board: words_left(board, most)))

    def _nudge(self) -> None:
        self._nudges = self._nudges or iter(self.nudges())
        self.console.print(next(self._nudges, "That was the last nudge for this turn."))

    def _check(self, word: str) -> None:
        if not word:
            raise ScoredleError("Name the word to check, as in /check crane")
        self.console.print(check_guess(self.player, self.game, word).text)

    def _toggle_counts(self) -> None:
        self.show_counts = not self.show_counts
        self.console.print(f"Counts are {'on' if self.show_counts else 'off'}.")
