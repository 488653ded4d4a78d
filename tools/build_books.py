"""Rebuild the opening books with the exact solver: python tools/build_books.py [NAME...]

Each book proves its openers against all others, which takes minutes, or up to an hour in hard mode.
With --familiar, only the best familiar opener is proven anew.
"""

import argparse
import json
import time
from typing import Any

from scoredle import Dictionary, Position, load_dictionary, write_tree
from scoredle.cli.terminal import progress_bar
from scoredle.game.position import key_of
from scoredle.solver.book import FOLDER, INDEX
from scoredle.solver.bounds import REVISION
from scoredle.solver.limits import Limits
from scoredle.solver.root import BestGuesses
from scoredle.solver.workers import Threads
from scoredle.words.familiar import familiar_words
from scoredle.words.languages import LANGUAGES

OPENERS = 5
POSITIONS = (
    {
        f"{words}-{mode}": Position(Dictionary.builtin(words), mode=mode)
        for words in ("original", "nyt-2309", "nyt")
        for mode in ("normal", "hard")
    }
    | {
        f"nyt-{prior}-{mode}": Position(load_dictionary(prior=prior), mode=mode)
        for prior in ("common", "history")
        for mode in ("normal", "hard")
    }
    | {
        f"{code}{infix}-normal": Position(load_dictionary(code, prior=prior))
        for code in LANGUAGES
        for infix, prior in (("", "flat"), ("-common", "common"))
    }
)


def best_familiar(position: Position) -> list[object]:
    with progress_bar() as progress:
        limits = Limits(progress=progress)
        workers, words = Threads(position, limits), list(familiar_words(position.dictionary))
        (best,) = BestGuesses(workers, limits, words, ties=workers.table.players_ties).run()
    assert best.as_best.exact
    return [best.guess, *best.cost[:2]]


def best_openers(name: str, position: Position) -> dict[str, Any]:
    """Also writes the book's tree."""
    with progress_bar() as progress:
        limits = Limits(progress=progress)
        workers = Threads(position, limits)
        search = BestGuesses(workers, limits, top=OPENERS, ties=workers.table.players_ties)
        openers = search.run()
    assert all(opener.as_best.exact for opener in openers)
    write_tree(FOLDER / f"{name}.txt", search.tree(), position)
    return {
        "key": key_of(position),
        "revision": REVISION,
        "weight": openers[0].cost.weight,
        "openers": [[opener.guess, *opener.cost[:2]] for opener in openers],
    }


def build(name: str, only_familiar: bool) -> None:
    started, position = time.monotonic(), POSITIONS[name]
    index = json.loads(INDEX.read_text("utf-8"))
    entry = index[name] = index[name] if only_familiar else best_openers(name, position)
    known = [row for row in entry["openers"] if row[0] in familiar_words(position.dictionary)]
    entry["familiar"] = known[0] if known else best_familiar(position)
    entries = (f" {json.dumps(key)}: {json.dumps(one)}" for key, one in sorted(index.items()))
    INDEX.write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8", newline="\n")
    print(f"{name}: {entry} in {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(POSITIONS))
    parser.add_argument("--familiar", action="store_true")
    arguments = parser.parse_args()
    for chosen in arguments.names:
        build(chosen, arguments.familiar)
