"""Feed a reader mangled input: python tools/fuzz_readers.py lists|shares|trees|imports [SECONDS]

Each input must give a result or a ScoredleError within a time limit. Pieces are often repeated
thousands of times, which brings out readers that are not linear. Needs a Unix system.
"""

import json
import logging
import random
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from scoredle import Archive, Dictionary, ScoredleError, load_dictionary, review_share, verify

TESTS = Path(__file__).resolve().parent.parent / "tests"
LIMIT_SECONDS, LARGEST = 5, 200_000
PIECES = [
    *"\n\r\t ,;|:\"'`[]{}()#/\\=-*.019é\0\u0301\x1b🟩🟨⬛🇮",
    *'crane word /* */ // TRUE 1e999 \\ud800 null {"a":1}'.split(),
    *"01/02/2026 Wordle 3/6 sep=; BBBBB1".split(),
]
WORDS = Dictionary("batch catch hatch crane drink irate round".split())
AFFIXES = "SET UTF-8\nAF 1\nAF A\nNEEDAFFIX A\nOCONV 1\nOCONV ĳ ij\nSFX A Y 1\nSFX A 0 0 .\n"
SOURCES = ["const a = [ /* x */ 'crane', {word: 'slate', n: 2}];", '[{"crane":1},{"slate":2}]']


def read_list(path: Path, rng: random.Random) -> object:
    if rng.random() < 0.15:
        path = path.rename(path.with_suffix(".dic"))
        affixes = AFFIXES.encode()
        path.with_suffix(".aff").write_bytes(
            mangle(affixes, rng) if rng.random() < 0.5 else affixes
        )
    if (role := rng.randrange(4)) < 2:
        return Dictionary.from_file(path)
    return load_dictionary(prior=path) if role == 2 else load_dictionary(prior="history", used=path)


def read_import(path: Path, rng: random.Random) -> object:
    with Archive(":memory:") as archive:
        archive.import_from(path)
        return json.dumps(archive.statistics().mean_loss, allow_nan=False)


READERS: dict[str, Callable[[Path, random.Random], object]] = {
    "lists": read_list,
    "shares": lambda path, _: review_share(path.read_text("utf-8", "replace"), (), "drink", WORDS),
    "trees": lambda path, rng: verify(path, WORDS, mode=rng.choice(["normal", "hard"])),
    "imports": read_import,
}


def samples(reader: str) -> list[bytes]:
    def cases(name: str) -> list[dict[str, object]]:
        return list(json.loads((TESTS / "data" / name).read_text("utf-8"))["cases"])

    found = [*SOURCES] if reader == "lists" else []
    if reader in ("lists", "shares"):
        own = cases("word-lists.json" if reader == "lists" else "shares.json")
        found += [str(case["text"]) for case in own]
    for case in json.loads((TESTS / "data/ordinary-input.json").read_text("utf-8"))["cases"]:
        kind = {"share": "shares", "verif": "trees", "impor": "imports"}.get(
            case["what"][:5], "lists"
        )
        texts = [file["text"] for file in case.get("files", {}).values()]
        found += [*texts, case.get("stdin", "")] * (kind == reader)
    stored = {"trees": "*/tree.json", "imports": "*/games.[cj]*"}.get(reader, "nothing")
    return [text.encode() for text in found] + [
        path.read_bytes() for path in (TESTS / "releases").glob(stored)
    ]


def mangle(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(data))
        end = start + rng.choice((0, 1, 3, 10, 60))
        piece = rng.choice(
            (data[start:end], b"", "".join(rng.choices(PIECES, k=rng.randint(1, 3))).encode())
        )
        times = (
            LARGEST // (len(piece) + 1) // 2 if rng.random() < 0.02 else rng.choice((1, 1, 2, 40))
        )
        data = (data[:start] + piece * times + data[end:])[:LARGEST]
    return data


def time_out(*_: object) -> None:
    raise KeyboardInterrupt(f"over {LIMIT_SECONDS} s")  # which no reader catches


def main(reader: str, seconds: str = "600") -> None:
    logging.disable()
    signal.signal(signal.SIGPROF, time_out)
    rng, seeds, faults, count = random.Random(), samples(reader), set(), 0
    folder, end = Path(tempfile.mkdtemp()), time.monotonic() + float(seconds)
    while time.monotonic() < end:
        (folder / "input.csv").write_bytes(data := mangle(rng.choice(seeds), rng))
        count += 1
        try:
            signal.setitimer(signal.ITIMER_PROF, LIMIT_SECONDS)
            with suppress(ScoredleError):
                READERS[reader](folder / "input.csv", rng)
        except (Exception, KeyboardInterrupt) as error:
            if not error.args and isinstance(error, KeyboardInterrupt):
                raise
            frames = [
                one for one in traceback.extract_tb(error.__traceback__) if "src" in one.filename
            ]
            if (place := f"{frames[-1].filename}:{frames[-1].lineno}") not in faults:
                faults.add(place)
                (folder / f"fault-{count}").write_bytes(data)
                print(f"{folder}/fault-{count}: {error!r:.100} at {place}", flush=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{reader}: {count:,} inputs, {len(faults)} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
