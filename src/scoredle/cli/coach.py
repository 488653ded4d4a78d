"""scoredle coach"""

import shlex
from typing import Annotated

from rich.console import Console
from typer import Option

from scoredle.actions.coach import coach_player
from scoredle.cli.options import Json, Machine, Setup
from scoredle.cli.terminal import columns, console, indented, print_json, progress_bar
from scoredle.cli.tiles import prior_line
from scoredle.game.saved import ELSEWHERE, NYT, SavedGame
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.game.variants import CLASSIC
from scoredle.phrases import plural
from scoredle.rules.letters import USUAL_LENGTH
from scoredle.rules.modes import Mode
from scoredle.training.coach import Coaching
from scoredle.words.builtin import DEFAULT_LIST, LIST_NAMES
from scoredle.words.history import HISTORY
from scoredle.words.priors import COMMON
from scoredle.words.puzzle_numbers import read_date

_MONTHS, _OPENERS, _HABITS = 12, 10, 5


def coach(
    setup: Setup,
    machine: Machine,
    since: Annotated[str | None, Option(metavar="DAY", help="Leave out earlier games.")] = None,
    json: Json = False,
) -> None:
    """See what your saved games say about your play, and what to change.

    The first run grades every game. After Ctrl-C, the next goes on from there.

    Examples:
      scoredle coach
      scoredle coach --since 2026-01-01 --prior history
    """
    first = read_date(since) if since else None
    with progress_bar() as progress, setup.player(machine.limits(progress)) as player:
        result = coach_player(player, setup.settings, first)
        games = {game.id: game for game in player.archive.finished(CLASSIC)}
    if json:
        print_json(result)
    elif first and games and not result.graded:
        print(f"No game since {first} can be graded. Try an earlier --since.")
    elif not result.graded:
        print(
            "There are no games to go by. Try `scoredle play`, or `scoredle stats --import FILE`."
        )
    else:
        out = console()
        out.print(prior_line(setup.dictionary, COMMON), end="")
        _show_sums(out, result)
        _show_advice(out, result, setup, games)


def _show_sums(out: Console, result: Coaching) -> None:
    luck = result.luck or 0
    out.print(
        f"{plural(result.graded, 'game')}: {result.mean:.2f} guesses on average, "
        f"skill {result.skill:.0f}.",
        style="bold",
    )
    out.print(
        f"Perfect play takes {result.par:.2f}. Your choices cost {result.loss:z.2f} a game, "
        f"and luck {'saved' if luck >= 0 else 'cost'} {abs(luck):.2f}."
    )
    if result.crowd:
        out.print(f"By our estimate, most players take {result.crowd:.2f} on the same answers.")
    if result.estimated:
        out.print(f"Some figures of {plural(result.estimated, 'game')} are estimates.", style="dim")
    for remark in (f"\n{result.style}", *result.remarks):
        out.print(remark)
    months = (
        [
            m.month,
            f"{m.games:,}",
            f"{m.mean:.2f}",
            f"{m.skill:.0f}",
            f"{m.loss:+z.2f}",
            f"{-m.luck:+z.2f}",
            f"~{m.crowd:.2f}" if m.crowd else "",
        ]
        for m in result.months[-_MONTHS:]
    )
    heading = ["Month", "Games", "Guesses", "Skill", "By choices", "By luck"]
    heading.append("Most players" if any(month.crowd for month in result.months) else "")
    out.print("", columns(heading, *months, right=(1, 2, 3, 4, 5, 6)), sep="\n")


def _show_advice(out: Console, result: Coaching, setup: Setup, games: dict[str, SavedGame]) -> None:
    capitals = setup.dictionary.capitals
    openers = (
        [capitals(one.guess), f"{one.games:,}", f"{one.mean:.2f}", f"{one.loss:z.2f}"]
        for one in result.openers[:_OPENERS]
    )
    heading = ["Opener", "Games", "Guesses", "Costs a game"]
    out.print("", columns(heading, *openers, right=(1, 2, 3)), sep="\n")
    if rest := result.openers[_OPENERS:]:
        out.print(f"and {plural(len(rest), 'other')}", style="dim")
    if result.habits:
        out.print("\nThe habits that cost most", style="bold")
    for habit in result.habits[:_HABITS]:
        cost = f"{plural(habit.rows, 'row')}, {habit.loss:z,.1f} guesses"
        out.print(f"{habit.name.capitalize()}: {cost}", indented(out, habit.advice), sep="\n")
        if habit.trend:
            out.print(indented(out, habit.trend, "dim"))
    if result.repertoire:
        out.print("\nPositions that keep coming up", style="bold")
    for entry in result.repertoire:
        out.print(entry.advice)
    if result.worst:
        out.print("\nMoves to learn from", style="bold")
    for move in result.worst:
        cost = f"cost {move.loss:z.2f} guesses"
        out.print(f"{move.day}, row {move.row}: {capitals(move.guess)} {cost}")
        out.print(indented(out, move.reason or ""))
        out.print(f"    {_command(games[move.game], setup)}", style="dim", soft_wrap=True)
    out.print("\n`scoredle drill` lets you practise these.")


def _command(game: SavedGame, setup: Setup) -> str:
    """The review of a game, as the coach graded it."""
    is_other_list = game.words in LIST_NAMES and game.words != DEFAULT_LIST
    options = {
        "answer": game.answers[0],
        "date": game.day if game.kind in (NYT, ELSEWHERE) or setup.prior == HISTORY else None,
        "mode": None if game.mode == Mode.NORMAL == setup.mode else game.mode,
        "max-guesses": None if game.max_guesses == DEFAULT_MAX_GUESSES else game.max_guesses,
        "words": game.words if is_other_list else setup.words,
        "length": None if game.length == USUAL_LENGTH else game.length,
        "dictionary": None if game.words in LIST_NAMES else setup.dictionary_file,
        "answer-list": setup.answer_list,
        "prior": setup.without_defaults().prior,
    }
    flags = [part for name, value in options.items() if value for part in (f"--{name}", str(value))]
    return shlex.join(["scoredle", "review", *game.guesses, *flags])
