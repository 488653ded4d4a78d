"""Prove the values of the openers that people play: python tools/value_openers.py normal|hard

It goes on where the shipped table ends, and takes hours from nothing. Ctrl-C keeps what is proven.
"""

import argparse
import tempfile
from pathlib import Path

from scoredle import Dictionary, Position, hint, rank_openers
from scoredle.cli.terminal import ctrl_c, progress_bar
from scoredle.solver.book import find_book

# Widely played for their vowels or their fame, though they split the answers poorly.
FAVOURITES = """about adieu audio aisle arose beach bread canoe cloud dream early earth ghost house
    media money mouse ocean orate ouija pious plant radio ratio roate salet sound water""".split()


def wanted(mode: str) -> set[str]:
    nyt = Dictionary.builtin()
    by_entropy = [one.guess for one in hint(None, "entropy", top=2000).suggestions]
    familiar = {*nyt.answers, *filter(nyt.__contains__, Dictionary.builtin("english").answers)}
    if mode == "normal":
        return {*nyt.answers, *by_entropy[:700], *FAVOURITES}
    return {*[word for word in by_entropy if word in familiar][:200], *FAVOURITES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=("normal", "hard"))
    parser.add_argument("--threads", type=int)
    parser.add_argument("--checkpoint", type=Path, help="by default, one in the temporary folder")
    arguments = parser.parse_args()
    position = Position(mode=arguments.mode)
    book = find_book(position)
    assert book
    values = {guess: cost[:2] for guess, cost in book.values.items()}
    if not (missing := wanted(arguments.mode) - values.keys()):
        return
    checkpoint = arguments.checkpoint or Path(tempfile.gettempdir(), f"openers-{arguments.mode}")
    with ctrl_c() as stop, progress_bar() as progress:
        found = rank_openers(
            position,
            only=missing,
            checkpoint=checkpoint,
            threads=arguments.threads,
            stop=stop,
            progress=progress,
        )
        values |= {one.guess: (one.losses, one.total) for one in found.openers if one.proven}
        lines = (f"{guess} {losses} {total}\n" for guess, (losses, total) in sorted(values.items()))
        book.values_path.write_text("".join(lines), "utf-8", newline="\n")
        print(f"{book.values_path.name} has {len(values):,} values")


if __name__ == "__main__":
    main()
