"""A public server under load, on loopback: python benchmarks/hosting.py (Linux)

Each of 500 players guesses every ten seconds or so, and reviews one game in four. Now and then one
imports a log. After two minutes the server is killed in mid-play. That is done twice: the second
time, two of the players ask for the worst all the time. Last, a server is asked for statistics
among a million games.
"""

import asyncio
import io
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil
from PIL import Image

from scoredle import Archive, Dictionary, Position

from timing import row

PLAYERS, SECONDS, THINKING = 500, 120, 10
WORST = "qajaq", "fuzzy", "xylyl", "mimic", "vivid"
OPENERS = ["slate", "crane", "adieu", "stare", "audio", "raise", "house", "train"]


class Player:
    """With a plain client, which leaves the processors to the server."""

    def __init__(self, number: int, port: int, load: "Load") -> None:
        self._port, self._load, self._rng = port, load, random.Random(number)
        self._headers = (
            f"Host: localhost\r\nCookie: scoredle={number:043}\r\nConnection: close\r\n"
            f"X-Forwarded-For: 10.0.{number // 250}.{number % 250}\r\n"
            "Content-Type: application/json\r\n"
        )

    async def ask(self, path: str, body: object = None) -> Any:
        content = (
            body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        )
        started = time.perf_counter()
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        with closing(writer):
            start = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n{self._headers}"
            writer.write(f"{start}Content-Length: {len(content)}\r\n\r\n".encode() + content)
            head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
        result, name = json.loads(reply), path.partition("?")[0].split("/")[-1]
        self._load.statuses[head[9:12].decode()] += 1
        self._load.seconds.setdefault(name, []).append(time.perf_counter() - started)
        return result

    async def pester(self) -> None:
        """Ask for a long review and leave, have such games coached, and send a vast picture."""
        Image.new("RGB", (7000, 7000)).save(
            picture := io.BytesIO(), "WEBP", lossless=True, method=0
        )

        async def review() -> None:
            game = {"guesses": [*WORST, self._answer()], "settings": {"mode": "hard"}}
            with suppress(TimeoutError):
                await asyncio.wait_for(self.ask("/api/review", game), self._rng.uniform(0.5, 5))

        async def coach() -> None:
            await self._import("hard", *WORST)
            await self.ask("/api/coach", {"most": 4})

        async def upload() -> None:
            await self.ask("/api/picture?words=nyt&length=5", picture.getvalue())

        async def again_and_again(deed: Callable[[], Awaitable[None]]) -> None:
            while True:
                await deed()
                await asyncio.sleep(0.1)

        await asyncio.gather(*map(again_and_again, (review, coach, upload)))

    def _answer(self) -> str:
        return self._rng.choice(Dictionary.builtin().answers)

    async def _import(self, mode: str, *guesses: str) -> None:
        log = f"puzzle,guesses\n{self._rng.randrange(10, 999)},{' '.join(guesses)} {self._answer()}"
        await self.ask(f"/api/import?replies=LOG_MODE={mode}", log.encode())

    async def play(self) -> None:
        rng, opener = self._rng, self._rng.choice(OPENERS)
        while True:
            await asyncio.sleep(rng.uniform(0, THINKING))
            game, position = await self.ask("/api/games", {}), Position()
            path, moves = f"/api/games/{game['id']}", self._load.moves.setdefault(game["id"], [])
            while not game["over"]:
                move = {
                    "word": rng.choice(position.likely) if moves else opener,
                    "turn": len(moves),
                }
                game = await self.ask(f"{path}/guesses", move)
                moves.append(str(move["word"]))
                if rng.random() < 0.05:  # as after a lost reply
                    await self.ask(f"{path}/guesses", move)
                position = position.after(moves[-1], game["boards"][0]["rows"][-1]["pattern"])
                await asyncio.sleep(rng.uniform(0, 2 * THINKING))
            if rng.random() < 0.25:
                await self.ask(f"{path}/review", {})
            elif rng.random() < 0.1:
                await self._import("normal", opener)


class Load:
    def __init__(self) -> None:
        self.statuses = Counter[str]()
        self.seconds: dict[str, list[float]] = {}
        self.moves: dict[str, list[str]] = {}  # those that were acknowledged


@contextmanager
def serving() -> Iterator[tuple[subprocess.Popen[str], int]]:
    command = "-m scoredle serve --public --port 0 --proxy 127.0.0.1 --memory 256MB"
    with subprocess.Popen(
        [sys.executable, *command.split()], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            yield server, int(server.stdout.readline().split()[3].split(":")[2].strip("/"))
        finally:
            server.kill()


async def until_ready(port: int) -> None:
    while not (await Player(0, port, Load()).ask("/healthz"))["ready"]:
        await asyncio.sleep(0.5)


def megabytes(server: psutil.Process) -> tuple[float, float]:
    """Of the server, and of it with its helpers."""
    sizes = []
    for process in (server, *server.children()):
        with suppress(psutil.Error):  # a helper has made way for another
            sizes.append(process.memory_info().rss / 2**20)
    return sizes[0], sum(sizes)


async def crowd(games: Path, pests: int) -> None:
    load, memory = Load(), []
    with serving() as (server, port):
        await until_ready(port)
        players = [asyncio.create_task(Player(n, port, Load()).pester()) for n in range(pests)]
        await asyncio.sleep(0.1)  # they make their pictures before anything is timed
        players += [
            asyncio.create_task(Player(n, port, load).play()) for n in range(pests, PLAYERS)
        ]
        for _ in range(SECONDS * 4):
            await asyncio.sleep(0.25)
            memory.append(megabytes(psutil.Process(server.pid)))
        failed = sum(player.done() for player in players)
    for player in players:
        player.cancel()
        with suppress(asyncio.CancelledError, OSError, ValueError, KeyError):
            await player
    with closing(sqlite3.connect(games)) as connection:
        stored = {
            key: words.split() for key, words in connection.execute("SELECT id, guesses FROM games")
        }
    lost = sum(stored.get(key, [])[: len(moves)] != moves for key, moves in load.moves.items())
    doubled = sum(len(set(words)) < len(words) for words in stored.values())
    row(f"with {pests} players who ask for the worst", "")
    row("replies by status; players who failed", f"{dict(load.statuses)}; {failed}")
    for name in ("guesses", "review", "import"):
        seconds = load.seconds[name]
        figures = (
            f"{1000 * one:.0f} ms" for one in (median(seconds), quantiles(seconds, n=20)[-1])
        )
        row(f"{len(seconds):,} {name}: median, 95th percentile", ", ".join(figures))
    own, whole = map(max, zip(*memory, strict=True))
    row("the most memory of the server; with its helpers", f"{own:,.0f} MB; {whole:,.0f} MB")
    row("after the kill: games with a lost move; with a doubled one", f"{lost}; {doubled}")


async def statistics_among_many(games: Path) -> None:
    words, regular = Dictionary.builtin().answers, sha256(f"{0:043}".encode()).hexdigest()[:32]
    rows = (
        (
            f"{n % 100_000:032}" if n % 1000 else regular,
            n,
            n // 1000,
            word := words[n % len(words)],
            word,
        )
        for n in range(1_000_000)
    )
    with Archive(games), closing(sqlite3.connect(games)) as connection, connection:
        connection.execute("PRAGMA cache_size = -500000")
        connection.executemany(
            "INSERT INTO games VALUES (?, ?, date('2022-01-01', ? || ' days'), 'practice', "
            "'classic', 'nyt', 5, 'normal', 6, 'flat', ?, ?, 'won', 0.1, 0.1)",
            rows,
        )
    with serving() as (_, port):
        await until_ready(port)
        player = Player(0, port, load := Load())
        for _ in range(11):
            played = (await player.ask("/api/history"))["statistics"]["played"]
    name = f"statistics of {played:,} games, among a million of 100,000 players"
    row(name, f"{1000 * median(load.seconds['history']):.0f} ms")
    row("the file then", f"{games.stat().st_size / 1e6:.0f} MB")


def main() -> None:
    for work in (partial(crowd, pests=0), partial(crowd, pests=2), statistics_among_many):
        with tempfile.TemporaryDirectory() as home:
            os.environ["SCOREDLE_HOME"] = os.environ["SCOREDLE_CACHE"] = home
            asyncio.run(work(Path(home, "games.db")))


if __name__ == "__main__":
    main()
