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
from scoredle.errors import GameOverError
from scoredle.game.puzzles import choose_answer
from scoredle.game.scoredle import Scoredle
from scoredle.phrases import counts, listing, plural
from scoredle.storage.autosave import Autosave, review_saved
from scoredle.storage.records import SavedGame, replay
from scoredle.words.dictionary import Dictionary


@with_setup
def play(
    setup: Setup,
    answer: Annotated[str | None, Option(metavar="WORD", help="Play for this answer.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same N, the same answer.")] = None,
    daily: Annotated[bool, Option("--daily", help="Scoredle's own puzzle for today.")] = False,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the last unfinished game.")
    ] = False,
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
    with Autosave() as archive:
        saved = (
            archive.latest_unfinished(setup.dictionary) if resume else archive.start(game, daily)
        )
        _Table(archive, saved, setup.dictionary, not hide_counts, high_contrast).run()


class _Table(Conversation):
    instructions = "Type a word, or /nudge (a small hint), /hint, /words, /counts, /quit."

    def __init__(
        self,
        archive: Autosave,
        saved: SavedGame,
        dictionary: Dictionary,
        show_counts: bool,
        high_contrast: bool,
    ) -> None:
        self._archive, self._saved, self._dictionary = archive, saved, dictionary
        self._high_contrast = high_contrast
        super().__init__(
            replay(saved, dictionary).position.with_clues(()), show_counts, high_contrast
        )

    def run(self) -> None:
        self._greet()
        if self._saved.guesses:
            self._draw()
        self.talk()
        if self.position.over:
            self._conclude()

    def move(self, line: str) -> None:
        try:
            self._saved = self._archive.play(self._saved, line, self._dictionary)
        except GameOverError:  # it was finished in another window
            self._saved = self._archive.load(self._saved.id)
        self._draw()

    def _draw(self) -> None:
        self.go_to(replay(self._saved, self._dictionary).position)
        if not self.position.over:
            self.console.print(Text.assemble("\n", self.tiles.keyboard(self.position.clues), "\n"))

    def _greet(self) -> None:
        start = self.position
        self.console.print(
            f"Find the {start.dictionary.length}-letter word in "
            f"{plural(start.max_guesses, 'guess', 'guesses')} ({start.mode} mode)."
        )
        self.console.print(self.tiles.legend())
        self.console.print(self.instructions)
        if self.show_counts:
            self.console.print(counts(start.valid_count, start.likely_count))

    def _conclude(self) -> None:
        result = review_saved(self._saved, self._dictionary)
        if result.won:
            self.console.print(f"\nYou won in {plural(len(result.turns), 'guess', 'guesses')}.")
        else:
            answer = self.tiles.capitals(result.answer)
            self.console.print(f"\nOut of guesses. The answer was {answer}.")
        self.console.print(f"Type review to grade it, or {listing(LAYOUTS, 'or')} to share it.")
        while True:
            wish = (read_line("Or press Enter to quit: ") or "").lower().lstrip("/")
            if wish == "review":
                result = scoredle.grade(result)
                self._archive.note_grade(self._saved, result)
                show_review(self.console, self.tiles, result)
            elif wish in LAYOUTS:
                print(scoredle.share_text(result, wish, tiles=share_tiles(self._high_contrast)))
            else:
                return
