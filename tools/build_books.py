"""Rebuild the opening books with the exact solver: python tools/build_books.py [NAME...]

Each book proves its openers against all others, which takes minutes, or up to an hour in hard mode.
"""

import json
import sys
import time

from scoredle import Dictionary, Position, write_tree
from scoredle.bots.analyst import Analyst, Effort
from scoredle.bots.book import FOLDER, INDEX, book_key
from scoredle.cli.terminal import progress_bar
from scoredle.engine.search.costs import LOSS

OPENERS = 5
POSITIONS = {
    f"{words}-{mode}": Position(Dictionary.builtin(words), mode=mode)
    for words in ("original", "nyt-2309", "nyt")
    for mode in ("normal", "hard")
} | {
    f"nyt-history-{mode}": Position(Dictionary.builtin().with_history(), mode=mode)
    for mode in ("normal", "hard")
}


def build(name: str, position: Position) -> None:
    started = time.monotonic()
    with progress_bar() as progress:
        analyst = Analyst(position, Effort(budget=None, progress=progress), use_book=False)
        openers = analyst.ranking(OPENERS)
    games, proven = analyst.strategy(openers[0].guess)
    assert proven
    assert all(opener.proven for opener in openers)
    write_tree(FOLDER / f"{name}.txt", games, position)
    index = json.loads(INDEX.read_text("utf-8"))
    index[name] = {
        "key": book_key(position),
        "openers": [[opener.guess, *divmod(opener.cost, LOSS)] for opener in openers],
    }
    entries = (f" {json.dumps(key)}: {json.dumps(entry)}" for key, entry in sorted(index.items()))
    INDEX.write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8", newline="\n")
    print(f"{name}: {index[name]['openers']} in {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    for chosen in sys.argv[1:] or POSITIONS:
        build(chosen, POSITIONS[chosen])
