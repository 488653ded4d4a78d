"""scoredle drill"""

import sys
from collections.abc import Iterator
from typing import Annotated, Any

from typer import Option

from scoredle.actions.drills import Graded, Practice, find_drills, nudge_drill, try_drill
from scoredle.actions.player import Player
from scoredle.cli.conversation import Conversation
from scoredle.cli.options import HighContrast, Json, Machine, Setup
from scoredle.cli.terminal import columns, console, print_json
from scoredle.errors import ScoredleError
from scoredle.phrases import counts, listing, plural, word_list
from scoredle.results import plain
from scoredle.rules.clues import Clue
from scoredle.training.drills import TITLES, Attempt, Drill, Theme

_MOST_GROUPS, _MOST_WORDS = 8, 6


def drill(
    setup: Setup,
    machine: Machine,
    count: Annotated[int | None, Option(metavar="N", help="How many. Default: 5 a day.")] = None,
    theme: Annotated[str | None, Option(metavar="NAME", help=f"{listing(Theme, 'or')}.")] = None,
    opener: Annotated[
        str | None, Option(metavar="WORD", help="Train the second guess after this word.")
    ] = None,
    only_list: Annotated[
        bool, Option("--list", help="Show what is due, and play nothing.")
    ] = False,
    high_contrast: HighContrast = False,
    json: Json = False,
) -> None:
    """Practise a few positions: your own costly rows, or new ones by theme.

    Examples:
      scoredle drill
      scoredle drill --theme family --count 3
      scoredle drill --opener slate --hard
    """
    with setup.player(machine.limits()) as player:
        found = find_drills(player, setup.settings, count, theme, opener)
        firsts = [] if only_list else list(_practise(player, found, high_contrast, json))
    if json:
        print_json({"drills": list(map(_entry, found.drills, firsts + [None] * len(found.drills)))})
    elif not found.drills:
        _show_none(found, is_asked=bool(count or theme or opener))
    elif only_list:
        rows = (
            [TITLES[one.theme], one.mode, "yours" * one.own, " ".join(one.clues)]
            for one in found.drills
        )
        console().print(columns(["Theme", "Mode", "Game", "Clues"], *rows))
    elif tried := [first for first in firsts if first]:
        solved = sum(first.attempt.solved for first in tried)
        print(f"\nYou solved {solved} of {plural(len(tried), 'drill')} at the first try.")


def _practise(
    player: Player, found: Practice, high_contrast: bool, json: bool
) -> Iterator[Graded | None]:
    """Each drill's first try, until the player quits."""
    for number, one in enumerate(found.drills, 1):
        exercise = _Exercise(player, one, high_contrast, on_stderr=json)
        exercise.run(number, found)
        yield exercise.first
        if not exercise.finished:
            return


def _entry(one: Drill, first: Graded | None) -> dict[str, Any]:
    entry: dict[str, Any] = plain(one)
    return entry | plain(first.attempt) | {"due": str(first.due)} if first else entry


def _show_none(found: Practice, is_asked: bool) -> None:
    if is_asked or not found.done:
        print("There is no new drill of this kind today.")
    else:
        print(f"That is today's practice done. {found.outlook}")
        print("For more now, give --count or --theme.")


class _Exercise(Conversation):
    instructions = "Type your best guess, or /words, /nudge, /show (the solution), /skip, /quit."

    def __init__(self, player: Player, one: Drill, high_contrast: bool, on_stderr: bool) -> None:
        super().__init__(player, one.position.with_clues(()), False, high_contrast, on_stderr)
        self.console.quiet = on_stderr and not sys.stdin.isatty()  # a program reads only the JSON
        self._drill, self._is_done = one, False
        self.first: Graded | None = None
        self.commands = {name: self.commands[name] for name in ("words", "nudge", "help")}
        self.commands |= {"show": lambda _: self._try("", True), "skip": self._skip}

    @property
    def finished(self) -> bool:
        return self._is_done

    def run(self, number: int, found: Practice) -> None:
        one, position = self._drill, self._drill.position
        if number == 1:
            self.console.print(self.instructions)
        source = "from one of your games" if one.own else f"level {found.level}"
        facts = f"{one.mode} mode, {source}"
        title = f"Drill {number} of {len(found.drills)}: {TITLES[one.theme]} ({facts})"
        self.console.print(f"\n{title}", style="bold")
        self.go_to(position)
        self.console.print("", self.tiles.keyboard(position.clues), "", sep="\n")
        left = plural(position.guesses_left, "row")
        self.console.print(f"{counts(position.valid_count, position.likely_count)}; {left} to go.")
        self.talk()

    def nudges(self) -> list[str]:
        if self.first is None:
            raise ScoredleError("Try a word first: nudges come after a miss")
        return nudge_drill(self.player, self._drill)

    def move(self, line: str) -> None:
        self._try(line, False)

    def _try(self, guess: str, gives_up: bool) -> None:
        graded = try_drill(self.player, self._drill, guess, gives_up)
        self.first = self.first or graded
        self._is_done = graded.attempt.solved or gives_up
        self.console.print(graded.attempt.text)
        self._show_groups(graded.attempt)
        back = f"It comes back on {graded.due}, or soon after."
        self.console.print(back if self._is_done else "Try again, /nudge or /show.", style="dim")

    def _show_groups(self, attempt: Attempt) -> None:
        word, groups = attempt.solution or attempt.guess or "", list(attempt.groups.items())
        for pattern, words in groups[:_MOST_GROUPS]:
            self.console.print(self.tiles.row(Clue(word, pattern)), word_list(words, _MOST_WORDS))
        if groups[_MOST_GROUPS:]:
            self.console.print(f"and {plural(len(groups) - _MOST_GROUPS, 'more group')}")

    def _skip(self, _: str) -> None:
        self._is_done = True
