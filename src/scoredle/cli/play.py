"""scoredle play"""

from typing import Annotated

from rich.text import Text
from typer import Option

import scoredle
from scoredle.analysis.share_writing import LAYOUTS
from scoredle.cli.conversation import Conversation
from scoredle.cli.options import HighContrast, Setup, with_setup
from scoredle.cli.review_table import show_review
from scoredle.cli.terminal import read_line
from scoredle.cli.tiles import share_tiles
from scoredle.game.puzzles import choose_answer
from scoredle.game.scoredle import Scoredle
from scoredle.phrases import counts, listing, plural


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


class _Table(Conversation):
    instructions = "Type a word, or /nudge (a small hint), /hint, /words, /counts, /quit."

    def __init__(self, game: Scoredle, show_counts: bool, high_contrast: bool) -> None:
        super().__init__(game.position, show_counts, high_contrast)
        self._game = game
        self._high_contrast = high_contrast

    def run(self) -> None:
        self._greet()
        self.talk()
        if self._game.over:
            self._conclude()

    def move(self, line: str) -> None:
        self._game.guess_and_check_word(line)
        self.go_to(self._game.position)
        if not self._game.over:
            keyboard = self.tiles.keyboard(self.position.clues)
            self.console.print(Text.assemble("\n", keyboard, "\n"))

    def _greet(self) -> None:
        start = self.position
        self.console.print(
            f"Find the {start.dictionary.length}-letter word in "
            f"{plural(start.max_guesses, 'guess', 'guesses')} ({start.mode} mode)."
        )
        self.console.print(self.tiles.legend())
        self.console.print(self.instructions)
        if self.show_counts:
            self.console.print(counts(len(start.valid), len(start.likely)))

    def _conclude(self) -> None:
        game = self._game
        if game.won:
            self.console.print(f"\nYou won in {plural(len(game.clues), 'guess', 'guesses')}.")
        else:
            self.console.print(
                f"\nOut of guesses. The answer was {self.tiles.capitals(game.answer)}."
            )
        self.console.print(f"Type review to grade it, or {listing(LAYOUTS, 'or')} to share it.")
        result = scoredle.review(
            game.words_guessed,
            game.answer,
            game.dictionary,
            mode=game.mode,
            max_guesses=game.max_guesses,
        )
        while True:
            wish = (read_line("Or press Enter to quit: ") or "").lower().lstrip("/")
            if wish == "review":
                result = scoredle.grade(result)
                show_review(self.console, self.tiles, result)
            elif wish in LAYOUTS:
                print(scoredle.share_text(result, wish, tiles=share_tiles(self._high_contrast)))
            else:
                return
