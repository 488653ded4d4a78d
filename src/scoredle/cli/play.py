"""scoredle play"""

from typing import Annotated

from rich.text import Text
from typer import Option

import scoredle
from scoredle.cli.hint import show_suggestions
from scoredle.cli.options import HighContrast, Setup, with_setup
from scoredle.cli.terminal import console, note, read_line
from scoredle.cli.tiles import Tiles, counts, words_left
from scoredle.errors import ScoredleError
from scoredle.game.puzzles import choose_answer
from scoredle.game.scoredle import Scoredle
from scoredle.phrases import plural, quoted
from scoredle.rules.letters import capitals

_COMMANDS = "Type a word, or /hint, /words, /counts (on or off), /quit."
_MOST_WORDS = 200


@with_setup
def play(
    setup: Setup,
    answer: Annotated[str | None, Option(metavar="WORD", help="Play for this answer.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same N, the same answer.")] = None,
    daily: Annotated[bool, Option("--daily", help="Scoredle's own puzzle for today.")] = False,
    hide_counts: Annotated[
        bool, Option("--hide-counts", help="Do not show how many words are left.")
    ] = False,
    high_contrast: HighContrast = False,
) -> None:
    """Play a game, and see how many words are left after each guess.

    Examples:
      scoredle play --daily
      scoredle play --hard --seed 7
    """
    hidden = choose_answer(setup.dictionary, answer=answer, seed=seed, daily=daily)
    game = Scoredle(hidden, setup.dictionary, mode=setup.mode, max_guesses=setup.max_guesses)
    _Table(game, not hide_counts, high_contrast).run()


class _Table:
    """The conversation between a player and a game."""

    def __init__(self, game: Scoredle, show_counts: bool, high_contrast: bool) -> None:
        self.game = game
        self.show_counts = show_counts
        self.console = console()
        self.tiles = Tiles(self.console, high_contrast)

    def run(self) -> None:
        self._greet()
        while not self.game.over:
            line = read_line(f"Guess {len(self.game.clues) + 1}/{self.game.max_guesses}: ")
            if line is None or line.lower() in ("/quit", "/q"):
                return
            try:
                self._respond(line)
            except ScoredleError as error:
                note(str(error))
        self._conclude()

    def _greet(self) -> None:
        start = self.game.position
        self.console.print(
            f"Find the {start.dictionary.length}-letter word in "
            f"{plural(start.max_guesses, 'guess', 'guesses')} ({start.mode} mode)."
        )
        self.console.print(self.tiles.legend())
        self.console.print(_COMMANDS)
        if self.show_counts:
            self.console.print(counts(len(start.valid), len(start.likely)))

    def _respond(self, line: str) -> None:
        match line.lower():
            case "":
                pass
            case "/hint" | "?":
                show_suggestions(self.console, scoredle.hint(self.game.position, top=3))
            case "/words":
                self.console.print(words_left(self.game.position, _MOST_WORDS))
            case "/counts":
                self.show_counts = not self.show_counts
                self.console.print(f"Counts are {'on' if self.show_counts else 'off'}.")
            case "/help":
                self.console.print(_COMMANDS)
            case command if command.startswith("/"):
                note(f"Unknown command {quoted(line)}. {_COMMANDS}")
            case _:
                self.game.guess_and_check_word(line)
                self._draw()

    def _draw(self) -> None:
        position = scoredle.Position(self.game.dictionary, max_guesses=self.game.max_guesses)
        rows = []
        for clue in self.game.clues:
            position = position.after(*clue)
            counted = self.show_counts and not position.won
            left = f"  {counts(len(position.valid), len(position.likely))}" if counted else ""
            rows.append(self.tiles.row(clue) + left)
        # A person wants the whole board; a pipe or a log wants each row once.
        self.console.print(
            Text("\n").join([Text(), *rows] if self.console.is_terminal else rows[-1:])
        )
        if not self.game.over:
            keyboard = self.tiles.keyboard(position.dictionary.alphabet, position.clues)
            self.console.print(Text.assemble("\n", keyboard, "\n"))

    def _conclude(self) -> None:
        if self.game.won:
            self.console.print(f"\nYou won in {plural(len(self.game.clues), 'guess', 'guesses')}.")
        else:
            self.console.print(f"\nOut of guesses. The answer was {capitals(self.game.answer)}.")
