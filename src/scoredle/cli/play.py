"""scoredle play"""

from typing import Annotated

from rich.text import Text
from typer import Option

import scoredle
from scoredle.actions import games, reviews
from scoredle.actions.player import Player
from scoredle.cli.conversation import Conversation
from scoredle.cli.options import AgainstAdversary, BoardCount, Day, HighContrast, Puzzle, Setup
from scoredle.cli.review_table import counts_meanwhile, show_review
from scoredle.cli.terminal import read_line
from scoredle.cli.tiles import COUNTS_LEGEND, share_tiles
from scoredle.errors import GameOverError, ScoredleError
from scoredle.game.boards import open_boards
from scoredle.game.match import Adversary, Match
from scoredle.game.saved import SavedGame
from scoredle.game.variants import CLASSIC, Variant
from scoredle.hints.hints import quick_win
from scoredle.notices import Kind, notify
from scoredle.phrases import counts, listing, plural
from scoredle.reviews.share_texts import LAYOUTS
from scoredle.words.puzzle_numbers import choose_puzzle


def play(
    setup: Setup,
    answer: Annotated[
        str | None, Option(metavar="WORD", help="Play for this answer; for several, a,b,c.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same N, the same answer.")] = None,
    daily: Annotated[bool, Option("--daily", help="Scoredle's own puzzle for today.")] = False,
    puzzle: Puzzle = None,
    date: Day = None,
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
      scoredle play --date 2024-02-29
      scoredle play --boards 4
      scoredle play --adversary
    """
    number = choose_puzzle(puzzle, date)
    if resume and ({answer, seed, number} != {None} or daily):
        raise ScoredleError(
            "--resume goes on with a saved game: drop --answer, --seed, --date or --daily"
        )
    variant = Variant.chosen(boards, adversary, answer)
    start = setup.state(variant)
    with setup.player() as player:
        if resume:
            wanted = variant.name if boards or adversary else None
            is_free = setup.from_config & {"words", "dictionary_file", "length"}
            saved = games.latest_unfinished(player, None if is_free else setup.dictionary, wanted)
        else:
            saved = games.begin(player, start, variant, answer, seed, daily, number)
        if saved.mode != start.mode and setup.without_defaults().given_mode:
            notify(Kind.MODE_KEPT, mode=saved.mode)
        _Play(player, saved, not hide_counts, high_contrast).run()


class _Play(Conversation):
    instructions = (
        "Type a word, or /nudge (a small hint), /check WORD, /hint, /words, /counts, /quit."
    )

    def __init__(
        self,
        player: Player,
        saved: SavedGame,
        show_counts: bool,
        high_contrast: bool,
    ) -> None:
        self._saved, self._high_contrast = saved, high_contrast
        self._game = games.match_of(player, saved)
        super().__init__(player, self._game.position.with_clues(()), show_counts, high_contrast)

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
            self._saved = games.play(self.player, self._saved, line)
        except GameOverError:  # it was finished in another window
            self._saved = self.player.archive.load(self._saved.id)
        self._draw()

    def suggest(self) -> str:
        if not isinstance(self._game, Adversary):
            return super().suggest()
        win = quick_win(self._game, self.player.limits)
        guesses = plural(win.guesses, "more guess", "more guesses")
        self.console.print(f"{self.tiles.capitals(win.line[0])} starts a win in {guesses}.")
        return win.line[0]

    @property
    def game(self) -> Match:
        return self._game

    def _draw(self) -> None:
        self._game = games.match_of(self.player, self._saved)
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
        result = reviews.count_saved(self.player, self._saved)
        self.console.print(f"Type review to grade it, or {listing(LAYOUTS, 'or')} to share it.")
        while True:
            wish = (read_line("Or press Enter to quit: ") or "").lower().lstrip("/")
            if wish in ("review", "r", "y", "yes"):
                with counts_meanwhile(result, self._high_contrast):
                    result = reviews.grade(self.player, result, self._saved)
                show_review(result, self._high_contrast)
            elif wish in LAYOUTS:
                print(scoredle.share_text(result, wish, tiles=share_tiles(self._high_contrast)))
            else:
                return
