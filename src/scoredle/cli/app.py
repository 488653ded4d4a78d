"""The `scoredle` command: its subcommands, and their exit status."""

import logging
import re
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from scoredle import __version__
from scoredle.cli.options import with_groups
from scoredle.cli.terminal import explain, note
from scoredle.errors import ScoredleError

BAD_INPUT = 2

COMMANDS = """play review hint assist coach drill league update simulate solve verify openers words
    stats serve site bench""".split()


class _PlainHelp:
    """Typer would show Python's types, such as <bool>, beside flags and arguments."""

    def format_help(self: Any, context: Any, formatter: Any) -> None:
        for parameter in self.get_params(context):
            if isinstance(parameter, TyperArgument) or parameter.is_flag:
                vars(parameter)["display_type_rich"] = lambda ctx: None
        super().format_help(context, formatter)  # type: ignore[misc]


class _QuickValues:
    """Typer checks every value with Pydantic, which takes a fifth of a second to load."""

    def get_params(self: Any, context: Any) -> Any:
        for parameter in (parameters := super().get_params(context)):  # type: ignore[misc]
            vars(parameter)["process_value"] = partial(_value_of, parameter)
        return parameters


class _Commands(_PlainHelp, _QuickValues, TyperGroup):
    pass


class _Command(_PlainHelp, _QuickValues, TyperCommand):
    pass


def _value_of(parameter: Any, context: Any, value: Any) -> Any:
    """Plain texts and whole numbers are taken as they are. Typer has the word on all others."""
    kind = parameter.type_descriptor
    if not (parameter.required or kind.is_ranged or (value and parameter.callback)):
        if kind.annotation == list[str]:
            return () if value is None else list(value)
        if value is None or type(value) is kind.annotation:
            return value
        if kind.annotation is int and re.fullmatch("[0-9]{1,9}", value):
            return int(value)
    return type(parameter).process_value(parameter, context, value)


def _app(arguments: Sequence[str]) -> typer.Typer:
    """Each command is the function of its name, in the module of its name."""
    app = typer.Typer(
        cls=_Commands,
        add_completion=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_top)
    # Loading the named command alone makes for a quicker start.
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        app.command(cls=_Command)(with_groups(getattr(import_module(f"scoredle.cli.{name}"), name)))
    return app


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
            explain(message, getattr(record, "setting", None))


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit status."""
    log = logging.getLogger("scoredle")
    log.handlers[:] = [_Notes()]
    log.setLevel(logging.INFO)
    command = typer.main.get_command(_app(arguments))
    try:
        with command.make_context("scoredle", list(arguments)) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        note(f"{' '.join(error.format_message().split())} (see --help)")
        return BAD_INPUT
    except ScoredleError as error:
        explain(error, error.setting)
        return BAD_INPUT
    return 0
