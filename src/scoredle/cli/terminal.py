"""Talking to the terminal: results on standard output, everything else on standard error."""

import errno
import json
import signal
import sys
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from scoredle.phrases import printable
from scoredle.progress import Progress, Reporter
from scoredle.results import plain

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_LINES = 5
# The settings that have no flag of their own name.
_OPTIONS = {"home": "SCOREDLE_HOME", "calendar": "`scoredle update`"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")  # Rich would exit with status 1


def console(stderr: bool = False) -> Console:
    """A console that prints text as it is: users' words are never read as markup."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def explain(problem: object, setting: str | None) -> None:
    note(with_way_out(problem, setting))


def with_way_out(problem: object, setting: str | None) -> str:
    """A refusal or a notice of the library, with the option that it is about."""
    option = _OPTIONS.get(setting or "", f"--{setting}".replace("_", "-"))
    return f"{problem} (see {option})" if setting else str(problem)


def print_json(*results: Any, leave_out: tuple[str, ...] = ()) -> None:
    """Print the fields of dataclasses as one JSON object."""
    fields = (pair for result in results for pair in plain(result).items())
    print(json.dumps({key: value for key, value in fields if key not in leave_out}))


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def read_line(prompt: str, on_stderr: bool = False) -> str | None:
    """The next line of input, or None at its end. Only a person at a terminal sees `prompt`."""
    at_terminal = sys.stdin.isatty()
    if at_terminal and on_stderr:
        print(prompt, end="", file=sys.stderr, flush=True)
        at_terminal = False
    if at_terminal:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing)
    try:
        return input(prompt if at_terminal else "").strip()
    except EOFError:
        if at_terminal:
            print()
        return None


def columns(*rows: Sequence[str | Text], right: tuple[int, ...] = (), heading: bool = True) -> Text:
    """Rows lined up in columns, each on one line however long, with no blanks at its end.

    The columns close up if that makes them fit the terminal.
    """
    usual = _columns(rows, right, heading, gap=2)
    if fits(usual):
        return usual
    close = _columns(rows, right, heading, gap=1)
    return close if fits(close) else usual


def fits(table: Text) -> bool:
    return max(map(cell_len, table.plain.split("\n"))) <= console().width


def _columns(
    rows: Sequence[Sequence[str | Text]], right: tuple[int, ...], heading: bool, gap: int
) -> Text:
    from rich.table import Table  # most runs draw none

    table = Table.grid(padding=(0, gap))
    for number in range(len(rows[0])):
        table.add_column(justify="right" if number in right else "left")
    for number, row in enumerate(rows):
        table.add_row(*row, style="bold" if heading and number == 0 else None)
    out = console()
    drawn = out.render_lines(table, out.options.update_width(sys.maxsize), pad=False)
    lines = [Text.assemble(*((part.text, part.style or "") for part in line)) for line in drawn]
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def indented(out: Console, text: str, style: str = "") -> Text:
    """A remark under a line, wrapped with no blanks at the ends."""
    lines = textwrap.wrap(text, max(out.width - 4, 20))
    return Text("\n".join(f"    {line}" for line in lines), style)


@contextmanager
def progress_bar() -> Iterator[Reporter]:
    """Reports on standard error: a bar at a terminal, and elsewhere a line now and then."""
    if not sys.stderr.isatty():
        yield _ProgressLines()
        return
    from rich import progress

    parts = (
        progress.BarColumn(bar_width=16),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeElapsedColumn(),
    )
    bar = progress.Progress(*parts, console=console(stderr=True), transient=True)
    task = bar.add_task("")
    first_shown = time.monotonic() + _QUIET_SECONDS

    def report(step: Progress) -> None:
        bar.update(task, completed=step.done, total=step.count, description=step.note)
        if time.monotonic() > first_shown:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


class _ProgressLines:
    def __init__(self) -> None:
        self._due = time.monotonic() + _SECONDS_BETWEEN_LINES

    def __call__(self, step: Progress) -> None:
        if time.monotonic() > self._due:
            note(f"{step.done:,}/{step.count:,} {step.note}")
            self._due = time.monotonic() + _SECONDS_BETWEEN_LINES


@contextmanager
def ctrl_c() -> Iterator[Callable[[], bool]]:
    """Gives a function that tells whether Ctrl-C was pressed, and holds back the interrupt.

    Until its first call, and on a second press, Ctrl-C interrupts at once.
    """
    usual = signal.getsignal(signal.SIGINT)
    pressed = False

    def on_press(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, usual)

    def was_pressed() -> bool:
        if not pressed and signal.getsignal(signal.SIGINT) is usual:
            signal.signal(signal.SIGINT, on_press)
        return pressed

    try:
        yield was_pressed
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt
