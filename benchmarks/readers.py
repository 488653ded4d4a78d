"""Each reader, and `stats`, at the usual size and ten times that: python benchmarks/readers.py"""

import itertools
import json
import os
import string
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from timing import Run, row, scoredle

HEADER = "version,id,day,kind,variant,words,length,mode,max_guesses,prior,answers,guesses,status"
HEADER += ",loss,luck\n"
GRID = "Wordle 1,234 3/6\n\n🟨🟩⬛⬛⬛\n🟨⬛⬛🟩🟨\n🟩🟩🟩🟩🟩\n"


def words(count: int) -> list[str]:
    every = itertools.product(string.ascii_lowercase, repeat=5)
    return ["".join(letters) for letters in itertools.islice(every, 0, 59 * count, 59)]


def day(number: int) -> date:
    return date(2021, 6, 19) + timedelta(number % 2000)


def lines(template: str, head: str = "", tail: str = "") -> Callable[[int], str]:
    def write(count: int) -> str:
        rows = enumerate(words(count))
        return (
            head
            + "".join(template.format(w=w, n=n, m=n * 37 % 99 + 1, d=day(n)) for n, w in rows)
            + tail
        )

    return write


LIST = "words --dictionary FILE"
GAME = "1,{n},{d},practice,classic,nyt,5,normal,6,flat,{w},crane {w},won,0.1,0.2\n"
# A name, the usual count of entries, the file's text, and the command.
TASKS: list[tuple[str, int, Callable[[int], str], str]] = [
    ("plain list", 15_000, lines("{w}\n"), LIST),
    ("table", 15_000, lines("{n},{w},noun\n", "id,word,class\n"), LIST),
    (
        "JSON, a record for each word",
        15_000,
        lambda n: json.dumps([{w: 1} for w in words(n)]),
        LIST,
    ),
    ("source code with comments", 15_000, lines('/* "{w}", */ "{w}",\n', "W = [", "]"), LIST),
    ("Hunspell", 15_000, lines("{w}/AB\n", "9\n"), LIST),
    ("prior", 15_000, lines("{w};{m},5\n", "word;count\n"), "words --prior FILE"),
    ("used words", 2_000, lines("{d},{w}\n"), "words --prior history --used FILE"),
    (
        "share among chat",
        4_000,
        lines("{w} 🟨 {n}/6\n", "", GRID),
        "review --paste FILE --answer drink",
    ),
    (
        "tree",
        15_000,
        lambda n: "aaaaa\n" + lines("aaaaa,{w}\n")(n)[12:],
        "verify FILE --max-guesses 1 --dictionary WORDS",
    ),
    ("import", 5_000, lines(GAME, HEADER), "stats --import FILE"),
    ("`stats`", 5_000, lambda n: "", "stats"),
]


def measure(folder: Path, count: int, write: Callable[[int], str], line: str) -> Run:
    (folder / "file").write_text(write(count), "utf-8")
    (folder / "words").write_text("\n".join(words(count)))
    os.environ["SCOREDLE_HOME"] = str(folder / str(count))
    return scoredle(line.replace("FILE", f"{folder}/file").replace("WORDS", f"{folder}/words"))


def main() -> None:
    row("Reader", "Entries", "Usual size", "Ten times that", "Time", "Memory")
    row(*["---"] * 6)
    with tempfile.TemporaryDirectory() as folder:
        for name, count, write, line in TASKS:
            small, large = (
                measure(Path(folder), size, write, line) for size in (count, 10 * count)
            )
            figures = (f"{run.seconds:.2f} s, {run.megabytes:.0f} MB" for run in (small, large))
            growth = large.seconds / small.seconds, large.megabytes / small.megabytes
            row(name, f"{count:,}", *figures, *(f"{times:.1f} ×" for times in growth))


if __name__ == "__main__":
    main()
