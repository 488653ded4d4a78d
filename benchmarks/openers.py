"""Ranking against solving, and two Dask workers against one: python benchmarks/openers.py"""

from distributed import LocalCluster

from scoredle import Dictionary, Position, hint

from timing import row, scoredle


def main() -> None:
    scoredle("solve light=NGGGG")  # warms the cache
    solving, ranking = (
        scoredle(f"{task} --words original") for task in ("solve", "openers --top 5")
    )
    ratio = f"{ranking.seconds / solving.seconds:.2f} × `solve` ({solving.seconds:.1f} s)"
    row("`openers --words original --top 5`", f"{ranking.seconds:.1f} s", ratio)

    promising = hint(Position(Dictionary.builtin()), "entropy", top=100).suggestions
    command = f"openers {' '.join(one.guess for one in promising)} --json"
    runs = []
    for workers in (1, 2):
        with LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
        ) as cluster:
            runs.append(scoredle(f"{command} --scheduler {cluster.scheduler_address}"))
        gain = f"{runs[0].seconds / runs[-1].seconds:.2f} × as fast" if workers > 1 else ""
        row(
            f"100 openers of `nyt`, {workers} single-threaded workers",
            f"{runs[-1].seconds:.1f} s",
            gain,
        )
    assert runs[0].json == runs[1].json


if __name__ == "__main__":
    main()
