"""Rebuild the opening books with the exact solver: python tools/build_books.py [NAME...]

Each book proves its openers against all others, which takes minutes, or up to an hour in hard mode.
"""

import json
import sys
import time

from scoredle import Dictionary, Position, write_tree
from scoredle.cli.terminal import progress_bar
from scoredle.game.position import key_of
from scoredle.solver.book import FOLDER, INDEX
from scoredle.solver.bounds import REVISION, Value
from scoredle.solver.limits import Limits
from scoredle.solver.root import BestGuesses
from scoredle.solver.workers import Threads
from scoredle.words.familiar import familiar_words

OPENERS = 5
POSITIONS = {
    f"{words}-{mode}": Position(Dictionary.builtin(words), mode=mode)
    for words in ("original", "nyt-2309", "nyt")
    for mode in ("normal", "hard")
} | {
    f"nyt-history-{mode}": Position(Dictionary.builtin().with_history(), mode=mode)
    for mode in ("normal", "hard")
}


def best_familiar(position: Position) -> Value:
    with progress_bar() as progress:
        limits = Limits(progress=progress)
        workers, words = Threads(position, limits), list(familiar_words(position.dictionary))
        (best,) = BestGuesses(workers, limits, words, ties=workers.table.players_ties).run()
    assert best.as_best.exact
    return best


def build(name: str, position: Position) -> None:
    started = time.monotonic()
    with progress_bar() as progress:
        limits = Limits(progress=progress)
        workers = Threads(position, limits)
        search = BestGuesses(workers, limits, top=OPENERS, ties=workers.table.players_ties)
        openers = search.run()
    assert all(opener.as_best.exact for opener in openers)
    write_tree(FOLDER / f"{name}.txt", search.tree(), position)
    familiar = best_familiar(position)
    index = json.loads(INDEX.read_text("utf-8"))
    index[name] = {
        "key": key_of(position),
        "revision": REVISION,
        "weight": openers[0].cost.weight,
        "openers": [[opener.guess, *opener.cost[:2]] for opener in openers],
        "familiar": [familiar.guess, *familiar.cost[:2]],
    }
    entries = (f" {json.dumps(key)}: {json.dumps(entry)}" for key, entry in sorted(index.items()))
    INDEX.write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8", newline="\n")
    print(f"{name}: {index[name]['openers']} in {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    for chosen in sys.argv[1:] or POSITIONS:
        build(chosen, POSITIONS[chosen])
