"""How common the hints' leads are: python benchmarks/advice.py, after `pip install wordfreq`

wordfreq is only a yardstick here. It shapes no list.
"""

import json
import random
from collections.abc import Iterator
from importlib import import_module
from statistics import fmean

from scoredle import Boards, Dictionary, Position, hint, pattern
from scoredle.bots.crowd import MODEL
from scoredle.hints.hints import lead

from timing import row

POSITIONS, RARE = 200, 2.3  # on the Zipf scale


def positions(boards: int) -> Iterator[Position | Boards]:
    """Each after one popular opener, with more than ten likely words left."""
    rng, openers = random.Random(0), json.loads(MODEL.read_text("utf-8"))["openers"]
    while True:
        (opener,) = rng.choices(list(openers), list(openers.values()))
        answers = rng.sample(Dictionary.builtin().answers, boards)
        start = Boards(boards) if boards > 1 else Position()
        after = start.after(opener, ",".join(pattern(opener, answer) for answer in answers))
        if sum(board.likely_count for board in after.boards) > 10:
            yield after


def main() -> None:
    zipf = import_module("wordfreq").zipf_frequency
    row("Boards", "Rare leads", "Rare best guesses", "The lead's cost")
    row(*["---"] * 4)
    for boards in (1, 4):
        hints = [
            hint(one, top=1) for _, one in zip(range(POSITIONS), positions(boards), strict=False)
        ]
        leads, best = (
            [vars(lead(one)) for one in hints],
            [vars(one.suggestions[0]) for one in hints],
        )
        rare = (fmean(zipf(one["guess"], "en") < RARE for one in some) for some in (leads, best))
        cost = fmean(one["expected"] for one in leads) - fmean(one["expected"] for one in best)
        row(boards, *(f"{share:.1%}" for share in rare), f"{cost:.3f}")


if __name__ == "__main__":
    main()
