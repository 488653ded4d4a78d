"""scoredle play"""

from collections.abc import Iterator
from typing import Annotated

from rich.text import Text
from typer import Option

import scoredle
from scoredle.cli.boards import COUNTS_LEGEND
from scoredle.cli.conversation import Conversation
from scoredle.cli.options import AgainstAdversary, BoardCount, HighContrast, Setup
from scoredle.cli.review_table import counts_meanwhile, show_review
from scoredle.cli.terminal import note, read_line
from scoredle.cli.tiles import share_tiles
from scoredle.errors import GameOverError, ScoredleError
from scoredle.game.adversary import Adversary
from scoredle.game.boards import open_boards
from scoredle.game.variants import CLASSIC, Variant
from scoredle.phrases import counts, listing, plural
from scoredle.reviews.share_texts import LAYOUTS
from scoredle.storage.autosave import Autosave, review_saved
from scoredle.storage.records import SavedGame, replay
from scoredle.words.dictionary import Dictionary


def play(
    setup: Setup,
    answer: Annotated[
        str | None, Option(metavar="WORD", help="Play for this answer; for several, a,b,c.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same N, the same answer.")] = None,
    daily: Annotated[bool, Option("--daily", help="Scoredle's own puzzle for today.")] = False,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the last unfinished game.")
    ] = False,
    hide_counts: Annotated[
        bool, Option("--hide-counts", help="Do not show how many words are left.")
    ] = False,
    boards: BoardCount = None,
    adversary: AgainstAdversary = False,
    high_contrast: HighContrast = False,
) -> None:
    """Play a game, and see how many words are left after each guess.

    Examples:
      scoredle play --daily
      scoredle play --hard --seed 7
      scoredle play --boards 4
      scoredle play --adversary
    """
    if resume and (answer is not None or seed is not None or daily):
        raise ScoredleError("--resume goes on with a saved game: drop --answer, --seed or --daily")
    variant = Variant.chosen(boards, adversary, answer)
    game = variant.new_game(setup.state(variant), answer, seed, daily)
    with Autosave() as archive:
        if resume:
            wanted = variant.name if boards or adversary else None
            saved = archive.latest_unfinished(setup.dictionary, wanted)
        else:
            saved = archive.start(game, daily)
        if saved.mode != game.mode and setup.given_mode:
            note(f"This game was begun in {saved.mode} mode, and stays in it.")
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
        self._game = replay(saved, dictionary)
        super().__init__(self._game.position.with_clues(()), show_counts, high_contrast)

    def run(self) -> None:
        self._greet()
        if self._saved.guesses:
            self._draw()
        self.talk()
        if self.position.over:
            self._conclude()
            if self._saved.variant == CLASSIC:
                self._offer_review()

    def move(self, line: str) -> None:
        try:
            self._saved = self._archive.play(self._saved, line, self._dictionary)
        except GameOverError:  # it was finished in another window
            self._saved = self._archive.load(self._saved.id)
        self._draw()

    def suggest(self) -> str:
        if not isinstance(self._game, Adversary):
            return super().suggest()
        from scoredle.reviews.hints import quick_win

        win = quick_win(self._game)
        guesses = plural(win.guesses, "more guess", "more guesses")
        self.console.print(f"{self.tiles.capitals(win.line[0])} starts a win in {guesses}.")
        return win.line[0]

    def nudges(self) -> Iterator[str]:
        from scoredle.reviews.hints import game_nudges

        return game_nudges(self._game)

    def _draw(self) -> None:
        self._game = replay(self._saved, self._dictionary)
        self.go_to(self._game.position)
        if not self.position.over:
            clues = [clue for board in open_boards(self.position) for clue in board.clues]
            self.console.print(Text.assemble("\n", self.tiles.keyboard(clues), "\n"))

    def _greet(self) -> None:
        start, *others = self.position.boards
        word = f"{start.dictionary.length}-letter word"
        guesses = plural(start.max_guesses, "guess", "guesses")
        if isinstance(self._game, Adversary):
            task = f"Corner a {word} that dodges every guess ({start.mode} mode, no limit)."
        elif others:
            task = f"Find {len(others) + 1} {word}s in {guesses}. Each guess goes to every board."
        else:
            task = f"Find the {word} in {guesses} ({start.mode} mode)."
        self.console.print(task)
        self.console.print(self.tiles.legend())
        self.console.print(self.instructions)
        if self.show_counts:
            legend = f" on each board.\n{COUNTS_LEGEND}" if others else ""
            self.console.print(counts(start.valid_count, start.likely_count) + legend)

    def _conclude(self) -> None:
        game = self._game
        if game.won:
            self.console.print(f"\nYou won in {plural(len(game.clues), 'guess', 'guesses')}.")
            return
        missed = [
            self.tiles.capitals(word) for word in game.answers if word not in game.words_guessed
        ]
        ending = "The answer was" if len(game.answers) == 1 else "Not found:"
        self.console.print(f"\nOut of guesses. {ending} {listing(missed)}.")

    def _offer_review(self) -> None:
        result = review_saved(self._saved, self._dictionary)
        self.console.print(f"Type review to grade it, or {listing(LAYOUTS, 'or')} to share it.")
        while True:
            wish = (read_line("Or press Enter to quit: ") or "").lower().lstrip("/")
            if wish in ("review", "r", "y", "yes"):
                with counts_meanwhile(result, self._high_contrast):
                    result = graded = scoredle.grade(result)
                self._archive.note_grade(self._saved, graded)
                show_review(result, self._high_contrast)
            elif wish in LAYOUTS:
                print(scoredle.share_text(result, wish, tiles=share_tiles(self._high_contrast)))
            else:
                return
