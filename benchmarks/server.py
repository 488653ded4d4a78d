"""The server under load, on loopback: python benchmarks/server.py (Linux)"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

import httpx

from scoredle import Dictionary

from reviews import everyday_game
from timing import row

PLAYERS = 50
WORDS = ("aahed", "aalii", "aargh", "aarti", "abaca", "abaci")


def timed(client: httpx.Client, path: str, body: Any) -> float:
    start = time.perf_counter()
    client.post(path, json=body).raise_for_status()
    return time.perf_counter() - start


def play(client: httpx.Client) -> list[float]:
    game = client.post("games", json={}).raise_for_status().json()
    return [timed(client, f"games/{game['id']}/guesses", {"word": word}) for word in WORDS]


def review(client: httpx.Client, seed: int) -> float:
    game = everyday_game(seed)
    wish = {"settings": {"mode": game.mode}, "guesses": game.words_guessed, "answer": game.answer}
    return timed(client, "review", wish)


def guesses_beside_reviews(client: httpx.Client) -> list[float]:
    done = Event()

    def keep_reviewing(openers: list[str]) -> None:
        for opener in openers:
            if not done.is_set():
                timed(client, "review", {"guesses": [opener, "sushi"]})

    openers = list(Dictionary.builtin().answers[:200])
    with ThreadPoolExecutor(2) as pool:
        reviewers = [pool.submit(keep_reviewing, openers[half::2]) for half in range(2)]
        seconds = [one for _ in range(100) for one in play(client)]
        done.set()
        for reviewer in reviewers:
            reviewer.result()
    return seconds


def measure(client: httpx.Client, process_id: int) -> None:
    def megabytes() -> str:
        pages = int(Path(f"/proc/{process_id}/statm").read_text().split()[1])
        return f"{pages * os.sysconf('SC_PAGE_SIZE') / 2**20:.0f}"

    timed(client, "review", {"guesses": ["tarse", "sushi"]})
    for seen in ("40 varied games, on a fresh server", "the same again, from the store"):
        row(
            f"review, median of {seen}",
            f"{statistics.median(review(client, n) for n in range(40)):.2f} s",
        )
    slowest = statistics.quantiles(guesses_beside_reviews(client), n=20)[-1]
    row("guess while two reviews run, 95th percentile of 600", f"{slowest * 1000:.1f} ms")
    memory = []
    with ThreadPoolExecutor(PLAYERS) as pool:
        for _ in range(5):
            list(pool.map(play, [client] * 4 * PLAYERS))
            memory.append(megabytes())
    row(
        f"{PLAYERS} players at once, no error; memory after each 200 games",
        f"{', '.join(memory)} MB",
    )


def main() -> None:
    command = [sys.executable, "-m", "scoredle", "serve", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as home:
        os.environ["SCOREDLE_HOME"] = os.environ["SCOREDLE_CACHE"] = home
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            address = f"{server.stdout.readline().split()[3]}api/"
            try:
                with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                    measure(client, server.pid)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
