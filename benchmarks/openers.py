"""Ranking against solving, and two Dask workers against one: python benchmarks/openers.py"""

import random

import dask.config
from distributed import LocalCluster

from scoredle import Dictionary, hint

from timing import Run, row, scoredle

# Dask's self-profiling and 20 ms ticks would take a tenth of a machine that has two cores.
QUIET_DASK = {"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "1s"}


def on_cluster(words: list[str], workers: int) -> Run:
    addresses = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, threads_per_worker=1, **addresses) as cluster:
        return scoredle(f"openers {' '.join(words)} --json --scheduler {cluster.scheduler_address}")


def main() -> None:
    dask.config.set(QUIET_DASK)
    scoredle("solve light=NGGGG")  # warms the cache
    solving, ranking = (
        scoredle(f"{task} --words original") for task in ("solve", "openers --top 5")
    )
    print(
        f"--top 5 takes {ranking.seconds:.1f} s, {ranking.seconds / solving.seconds:.2f} × solve\n"
    )

    samples = {
        "random likely words": random.Random(0).sample(Dictionary.builtin().answers, 100),
        "highest in entropy": [one.guess for one in hint(None, "entropy", top=100).suggestions],
    }
    row("100 openers of `nyt`", "1 worker", "2 workers", "Gain")
    row(*["---"] * 4)
    for name, words in samples.items():
        one, two = on_cluster(words, 1), on_cluster(words, 2)
        assert one.json == two.json
        row(
            name,
            f"{one.seconds:.1f} s",
            f"{two.seconds:.1f} s",
            f"{one.seconds / two.seconds:.2f} ×",
        )


if __name__ == "__main__":
    main()
