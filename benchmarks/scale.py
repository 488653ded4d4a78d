"""Time and memory on a list with ten times the table of `nyt`: python benchmarks/scale.py"""

import random
import tempfile
from pathlib import Path

from scoredle import Dictionary

from timing import row, scoredle

GROWTH = 10
COMMANDS = (
    "review tarse sushi --counts",
    "hint --strategy entropy",
    "simulate --strategy entropy",
    "hint raise=NNNNN",
    "review tarse sushi",
)


def enlarged(words: tuple[str, ...], rng: random.Random) -> set[str]:
    """`words` and splices of them, so that guesses times answers grows by GROWTH."""
    more = set(words)
    while len(more) < len(words) * GROWTH**0.5:
        cut = rng.randrange(1, 5)
        more.add(rng.choice(words)[:cut] + rng.choice(words)[cut:])
    return more


def main() -> None:
    nyt, rng = Dictionary.builtin(), random.Random(0)
    answers = enlarged(nyt.answers, rng)
    others = enlarged(tuple(sorted(set(nyt.words) - set(nyt.answers))), rng)
    growth = len(answers) * len(answers | others) / len(nyt.answers) / len(nyt)
    print(f"{len(answers):,} answers, {len(answers | others):,} words: {growth:.1f} × the table\n")
    row("Task", "`nyt`", "Larger list", "Time", "Memory")
    row(*["---"] * 5)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "answers").write_text("\n".join(answers))
        Path(folder, "others").write_text("\n".join(others))
        for command in COMMANDS:
            # Seven guesses keep the opening book from answering for the smaller list.
            small = scoredle(f"{command} --max-guesses 7", repeats=3)
            lists = f"--dictionary {folder}/others --answer-list {folder}/answers"
            large = scoredle(f"{command} --max-guesses 7 {lists}")
            row(
                f"`{command}`",
                *(f"{run.seconds:.2f} s, {run.megabytes:.0f} MB" for run in (small, large)),
                f"{large.seconds / small.seconds:.1f} ×",
                f"{large.megabytes / small.megabytes:.1f} ×",
            )


if __name__ == "__main__":
    main()
