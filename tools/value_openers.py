"""Prove the values of openers for the shipped tables: python tools/value_openers.py normal|hard

Normal mode has every opener, and hard mode those that people play. It goes on where a table ends,
and takes hours from nothing. Ctrl-C keeps what is proven.
"""

import argparse
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed

from scoredle import Dictionary, Position, hint, rank_openers
from scoredle.cli.terminal import ctrl_c
from scoredle.parallel.threads import thread_count
from scoredle.solver.book import find_book

# Widely played for their vowels or their fame, though they split the answers poorly.
FAVOURITES = """about adieu audio aisle arose beach bread canoe cloud dream early earth ghost house
    media money mouse ocean orate ouija pious plant radio ratio roate salet sound water""".split()
BATCH = {"normal": 100, "hard": 5}


def wanted(mode: str) -> set[str]:
    nyt = Dictionary.builtin()
    if mode == "normal":
        return set(nyt.words)
    by_entropy = [one.guess for one in hint(None, "entropy", top=2000).suggestions]
    familiar = {*nyt.answers, *filter(nyt.__contains__, Dictionary.builtin("english").answers)}
    return {*[word for word in by_entropy if word in familiar][:200], *FAVOURITES}


def batches(words: set[str], size: int) -> list[list[str]]:
    """Words with the same common letters leave nearly the same groups, so they go together.

    Those with the rarest letters take longest, and come first.
    """
    counts = Counter(letter for word in Dictionary.builtin().answers for letter in set(word))
    ordered = sorted(words, key=lambda word: (sorted(counts[c] for c in {*word})[::-1], word))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=("normal", "hard"))
    parser.add_argument("--threads", type=int, help="each takes up to 2.5 GB")
    arguments = parser.parse_args()
    position = Position(mode=arguments.mode)
    book = find_book(position)
    assert book
    values = {guess: cost[:2] for guess, cost in book.values.items()}
    with ctrl_c() as stop, ThreadPoolExecutor(thread_count(arguments.threads)) as pool:
        stop()  # from its first call on, which must be on this thread, Ctrl-C only asks to stop

        def prove(batch: list[str]) -> dict[str, tuple[int, int]]:
            if stop():
                return {}
            found = rank_openers(position, only=batch, threads=1, memory=2 << 30, stop=stop)
            return {one.guess: (one.losses, one.total) for one in found.openers if one.proven}

        missing = batches(wanted(arguments.mode) - values.keys(), BATCH[arguments.mode])
        for done in as_completed([pool.submit(prove, batch) for batch in missing]):
            values |= done.result()
            lines = (f"{guess} {lost} {total}\n" for guess, (lost, total) in sorted(values.items()))
            book.values_path.write_text("".join(lines), "utf-8", newline="\n")
            print(f"{book.values_path.name} has {len(values):,} values", flush=True)


if __name__ == "__main__":
    main()
