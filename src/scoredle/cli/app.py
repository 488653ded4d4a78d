"""The `scoredle` command: its subcommands, and their exit status."""

import logging
from collections.abc import Sequence
from typing import Annotated

import typer

from scoredle import __version__
from scoredle.cli.assist import assist
from scoredle.cli.bench import bench
from scoredle.cli.hint import hint
from scoredle.cli.openers import openers
from scoredle.cli.play import play
from scoredle.cli.review import review
from scoredle.cli.serve import serve
from scoredle.cli.simulate import simulate
from scoredle.cli.solve import solve
from scoredle.cli.stats import stats
from scoredle.cli.terminal import note
from scoredle.cli.verify import verify
from scoredle.cli.words import words
from scoredle.errors import ScoredleError

BAD_INPUT = 2

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
for command in (
    play,
    review,
    hint,
    assist,
    simulate,
    solve,
    verify,
    openers,
    words,
    stats,
    serve,
    bench,
):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play Wordle, review your games, and ask the bots.

    Examples:
      scoredle play --daily
      scoredle review slant chore sushi
      scoredle hint crane=NNYNG
    """
    if version:
        print(f"scoredle {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


class _Notes(logging.Handler):
    """Shows each of the library's notices once."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._shown:
            self._shown.add(message)
            note(message)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit status."""
    log = logging.getLogger("scoredle")
    log.handlers[:] = [_Notes()]
    log.setLevel(logging.INFO)
    command = typer.main.get_command(app)
    try:
        with command.make_context("scoredle", list(arguments)) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        note(f"{' '.join(error.format_message().split())} (see --help)")
        return BAD_INPUT
    except ScoredleError as error:
        note(str(error))
        return BAD_INPUT
    return 0
