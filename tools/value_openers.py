"""Prove the values of openers for the shipped tables: python tools/value_openers.py normal|hard

With --counts, a clone of crtez/is_wordle_harder_or_am_i_just_stupid, it takes the openers that
people play most in that mode, by the NYT's counts. Without, it takes every word that the bots play.
It goes on where a table ends, and takes hours from nothing. Ctrl-C keeps what is proven.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from scoredle import Dictionary, Position, load_dictionary, rank_openers
from scoredle.cli.terminal import ctrl_c
from scoredle.game.position import bot_guesses
from scoredle.parallel import thread_count
from scoredle.solver.book import find_book

BATCH = {"normal": 100, "hard": 5}
ROUND = {"normal": 20_000, "hard": 100}  # words that are sorted into batches together


def commonest_openers(counts: Path, mode: str) -> list[str]:
    """Each day's file is a list, whose first item counts the players of each first guess."""
    players: Counter[str] = Counter()
    for path in sorted(counts.rglob(f"guesses-by-round-{mode}-*.json")):
        players.update(json.loads(path.read_bytes())[0])
    nyt = Dictionary.builtin()
    return [word for word, _ in players.most_common() if word in nyt]


def batches(words: list[str], dictionary: Dictionary, mode: str) -> Iterator[list[str]]:
    """Words with the same common letters leave nearly the same groups, so they go together.

    In each round, those with the rarest letters take longest, and come first.
    """
    counts = Counter(letter for word in dictionary.answers for letter in set(word))
    for first in range(0, len(words), ROUND[mode]):
        some = words[first : first + ROUND[mode]]
        some.sort(key=lambda word: (sorted(counts[c] for c in {*word})[::-1], word))
        for start in range(0, len(some), BATCH[mode]):
            yield some[start : start + BATCH[mode]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=("normal", "hard"))
    parser.add_argument("--words", default="nyt")
    parser.add_argument("--prior", choices=("flat", "common"), default="flat")
    parser.add_argument("--threads", type=int, help="each takes up to 2.5 GB")
    parser.add_argument("--counts", type=Path, help="the folder with the counts")
    parser.add_argument("--commonest", type=int, default=1500, help="how many of them to take")
    parser.add_argument("--minutes", type=float, default=60, help="stop then, with what is proven")
    arguments = parser.parse_args()
    dictionary = load_dictionary(arguments.words, prior=arguments.prior)
    position = Position(dictionary, mode=arguments.mode)
    wanted = list(bot_guesses(position))
    if arguments.counts:
        wanted = commonest_openers(arguments.counts, arguments.mode)[: arguments.commonest]
    if not wanted:
        parser.error("--counts must be a folder with guesses-by-round-*.json in it")
    deadline = time.monotonic() + 60 * arguments.minutes
    book = find_book(position)
    assert book
    values, weight = dict(book.values), book.familiar.cost.weight
    with ctrl_c() as interrupted, ThreadPoolExecutor(thread_count(arguments.threads)) as pool:
        interrupted()  # from its first call, which must be on this thread, Ctrl-C only asks to stop

        def stop() -> bool:
            return interrupted() or time.monotonic() > deadline

        def prove(batch: list[str]) -> dict[str, tuple[int, int]]:
            if stop():
                return {}
            found = rank_openers(position, only=batch, threads=1, memory=2 << 30, stop=stop)
            return {  # an opener's own losses and total are plain counts, whatever the prior
                one.guess: (round((1 - one.win_chance) * weight), round(one.mean * weight))
                for one in found.openers
                if one.proven
            }

        missing = batches(
            [word for word in wanted if word not in values], dictionary, arguments.mode
        )
        for done in as_completed([pool.submit(prove, batch) for batch in missing]):
            values |= done.result()
            lines = (f"{guess} {lost} {total}\n" for guess, (lost, total) in sorted(values.items()))
            book.values_path.write_text("".join(lines), "utf-8", newline="\n")
            print(f"{book.values_path.name} has {len(values):,} values", flush=True)


if __name__ == "__main__":
    main()
