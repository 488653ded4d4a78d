"""Reading large chats: python benchmarks/league.py"""

import json
import random
import tempfile
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from scoredle.words.puzzle_numbers import puzzle_day

from timing import row, scoredle

TALK = "Did anyone else start with that word? I thought of it over breakfast 😅"


def messages(count: int) -> Iterator[tuple[date, str, str]]:
    """One in five is a share. Players take turns, so that none has two results for a day."""
    rng = random.Random(0)
    for number in range(count):
        rows = ["".join(rng.choices("⬛⬛🟨", k=5)) for _ in range(rng.randrange(6))]
        puzzle = number // 400 % 2000
        share = "\n".join([f"Wordle {puzzle:,} {len(rows) + 1}/6\n", *rows, "🟩" * 5])
        yield puzzle_day(puzzle), f"Player {number // 5 % 200}", TALK if number % 5 else share


def whatsapp(count: int) -> Iterator[str]:
    for day, name, text in messages(count):
        yield f"{day:%m/%d/%y}, 7:12\u202fAM - {name}: {text}\n"


def telegram(count: int) -> Iterator[str]:
    yield '{"messages": [{}'
    for day, name, text in messages(count):
        record = {"type": "message", "date": f"{day}T07:12:00", "from": name, "from_id": name}
        yield ",\n" + json.dumps(record | {"text": text}, ensure_ascii=False)
    yield "]}"


def main() -> None:
    row("Export", "Size", "Time", "Peak memory")
    row(*["---"] * 4)
    with tempfile.TemporaryDirectory() as folder:
        for write, count in ((whatsapp, 465_000), (telegram, 270_000)):
            for share in (10, 1):
                with (path := Path(folder, "chat")).open("w", encoding="utf-8") as file:
                    file.writelines(write(count // share))
                seconds, megabytes, _ = scoredle(f"league {path} --json")
                size = f"{path.stat().st_size / 1e6:.0f} MB"
                row(write.__name__, size, f"{seconds:.1f} s", f"{megabytes:.0f} MB")


if __name__ == "__main__":
    main()
