"""Talking to the terminal: results on standard output, everything else on standard error."""

import errno
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from typing import Any

from rich.console import Console
from rich.text import Text


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")  # Rich would exit with status 1


def console(stderr: bool = False) -> Console:
    """A console that prints text as it is: users' words are never read as markup."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def print_json(result: Any, leave_out: tuple[str, ...] = ()) -> None:
    """Print a dataclass as one JSON object."""
    print(json.dumps({key: value for key, value in asdict(result).items() if key not in leave_out}))


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def read_line(prompt: str) -> str | None:
    """The next line of input, or None at its end. Only a person at a terminal sees `prompt`."""
    at_terminal = sys.stdin.isatty()
    if at_terminal:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing)
    try:
        return input(prompt if at_terminal else "").strip()
    except EOFError:
        if at_terminal:
            print()
        return None


def columns(*rows: list[str | Text], right: tuple[int, ...] = (), heading: bool = True) -> Text:
    """Rows lined up in columns. The last cell of a row may be of any width."""
    cells = [[Text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
    lines: list[Text] = []
    for row in cells:
        line = Text(style="bold" if heading and not lines else "")
        for number, (cell, width) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (width - cell.cell_len)
            line.append_text(Text.assemble(gap, cell) if number in right else cell + gap)
            line.append("  ")
        line.rstrip()
        lines.append(line)
    return Text("\n").join(lines)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """A `progress(done, count)` that draws a bar, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, count: None
        return
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, count: bar.update(task, completed=done, total=count)
