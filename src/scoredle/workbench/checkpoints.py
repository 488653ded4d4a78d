"""Outcomes on disk: a line of JSON for the position, then one for each guess as it is valued."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.errors import StorageError
from scoredle.files import FilePath, write_atomically
from scoredle.game.position import Position, fixable_guesses
from scoredle.notices import Kind, notify
from scoredle.phrases import listing
from scoredle.solver.bounds import REVISION
from scoredle.solver.tables import PositionTable, pack
from scoredle.solver.workers import TaskResult
from scoredle.trees.tree import Cost

FORMAT, PAIRS_FORMAT, VERSION = "scoredle-openers", "scoredle-pairs", 1

_GUESS_LIST = "guess list"

_Pair = tuple[
    Annotated[int, Field(ge=0, lt=UNLIMITED // LOSS)], Annotated[int, Field(ge=0, lt=LOSS)]
]


class _CheckpointLine(BaseModel):
    """Bounds are weighted (losses, total) pairs; `losses` and `total` are the plain counts.

    For pairs, `partners` has the costs of a leader's best, and `lower` bounds all its others.
    """

    guess: str
    lower: _Pair
    upper: _Pair | None = None
    losses: int = 0
    total: int = 0
    gave_up_after: float | None = None
    partners: dict[str, _Pair] = {}

    @property
    def line(self) -> str:
        return self.model_dump_json(exclude_unset=True, exclude_none=True) + "\n"


class Checkpoint:
    """Opens or starts a file. One that is for another position is refused, and left as it is."""

    def __init__(self, path: FilePath, position: Position, pairs: bool = False) -> None:
        self._path = Path(path)
        self._header = {
            "format": PAIRS_FORMAT if pairs else FORMAT,
            "version": VERSION,
            "revision": REVISION,
        }
        self._header["for"] = _describe(position)
        if history := position.dictionary.lexicon.history:
            self._header["day"] = str(history.fixed_day)
        with self._explaining():
            if not self._path.exists() or not self._path.stat().st_size:
                self._start([])
            try:
                first, *lines, torn = self._path.read_bytes().split(b"\n")
                self._check(header := json.loads(first))
            except (ValueError, KeyError, TypeError, RecursionError):
                raise StorageError(f"{path} is not a checkpoint: name another file") from None
            self._rows = [self._read(line, number) for number, line in enumerate(lines, 2)]
            if torn:  # a kill came in the middle of a line
                os.truncate(path, self._path.stat().st_size - len(torn))
        self._drop_untrusted(header, position)

    def outcomes(self, table: PositionTable, seconds: float | None) -> Iterator[TaskResult]:
        """What the file holds. A guess stays given up unless it now has more `seconds`."""
        legal, games = set(table.position.legal), len(table.weights)
        for row in (row for row in self._rows if row.guess in legal):
            (guess,) = guesses = table.guesses([row.guess])
            lower = pack(Cost(*row.lower, table.weight))
            upper = pack(Cost(*row.upper, table.weight)) if row.upper else UNLIMITED
            in_vain = seconds is not None and seconds <= (row.gave_up_after or 0)
            counts = {guess: Cost(row.losses, row.total, games)}
            yield TaskResult(
                guesses, np.array([lower]), np.array([upper]), counts, [guess] * in_vain
            )

    def add(self, table: PositionTable, outcome: TaskResult, seconds: float | None) -> None:
        rows = []
        for guess, lower, upper in zip(*outcome[:3], strict=True):
            row = _CheckpointLine(guess=table.word(guess), lower=table.unpack(lower)[:2])
            if upper < UNLIMITED:
                row.upper, (row.losses, row.total, _) = (
                    table.unpack(upper)[:2],
                    outcome.counts[guess],
                )
                row.gave_up_after = seconds if guess in outcome.timed_out else None
            rows += [row.line] * bool(lower or row.upper)
        self._append("".join(rows))

    def partners(self, table: PositionTable) -> Iterator[tuple[int, TaskResult]]:
        """What a file of pairs holds, by leader."""
        known = set(fixable_guesses(table.position))
        for row in (row for row in self._rows if known >= {row.guess, *row.partners}):
            guesses = table.guesses([row.guess, *row.partners])
            pairs = row.lower, *row.partners.values()
            costs = np.array([pack(Cost(*pair, table.weight)) for pair in pairs])
            yield guesses[0], TaskResult(guesses[1:], costs[:1], costs[1:], {}, [])

    def add_partners(self, table: PositionTable, leader: int, outcome: TaskResult) -> None:
        lower, *costs = (table.unpack(cost)[:2] for cost in (*outcome.lower, *outcome.upper))
        partners = dict(zip(table.words(outcome.guesses), costs, strict=True))
        self._append(_CheckpointLine(guess=table.word(leader), lower=lower, partners=partners).line)

    def _append(self, lines: str) -> None:
        with self._explaining(), self._path.open("ab") as file:
            file.write(lines.encode())

    def _start(self, rows: list[_CheckpointLine]) -> None:
        lines = [json.dumps(self._header) + "\n", *(row.line for row in rows)]
        write_atomically(self._path, "".join(lines), StorageError)
        self._rows = rows

    def _check(self, header: dict[str, Any]) -> None:
        kind = {FORMAT: "single words", PAIRS_FORMAT: "pairs"}[header["format"]]
        if header["format"] != self._header["format"]:
            raise StorageError(f"{self._path} is a checkpoint of {kind}: name another file")
        if header["version"] > VERSION or header.get("revision", 1) > REVISION:
            raise StorageError(f"{self._path} was written by a newer Scoredle: upgrade to resume")
        wanted: Any = self._header["for"]
        found = {_GUESS_LIST: wanted[_GUESS_LIST], **header["for"]}  # early files do not name it
        if differences := [name for name in wanted if found[name] != wanted[name]]:
            day = self._header.get("day")
            if differences == ["prior"] and day and day == header.get("day"):
                raise StorageError(
                    f"The known answers before {day} have changed since {self._path} was begun: "
                    "name another checkpoint"
                )
            named = (f"{name} ({found[name]}, not {wanted[name]})" for name in differences)
            raise StorageError(
                f"{self._path} was made with other settings: {listing(named)}. "
                "Use those, or another checkpoint",
                setting="date" if day and "prior" in differences else None,
            )

    def _read(self, line: bytes, number: int) -> _CheckpointLine:
        try:
            row = _CheckpointLine.model_validate_json(line)
            if row.upper and row.lower > row.upper:
                raise ValueError(row)
        except ValueError:
            raise StorageError(f"{self._path} is damaged: delete its line {number}") from None
        return row

    def _drop_untrusted(self, header: dict[str, Any], position: Position) -> None:
        """A file that names no revision is of the first, with two faults.

        It may have miscounted under a prior, and it took Hebrew's final forms for other letters.
        In a file that names no guess list, every answer counted as familiar.
        """
        doubted = sum(row.upper is not None for row in self._rows)
        is_hebrew = not set("כמנפצ").isdisjoint(position.dictionary.alphabet)
        if header.get("revision", 0 if is_hebrew else 1) < REVISION:
            self._start([])
        elif _GUESS_LIST not in header["for"] and position.dictionary.lexicon.answers_must_fit:
            with self._explaining():  # it may as well have had no guess list, and be worth keeping
                shutil.copy(self._path, copy := f"{self._path}.old")
            self._start([])
            notify(Kind.OLD_FAMILIAR, file=self._path, copy=copy)
            return
        elif "revision" not in header and header["for"]["prior"] != "flat":
            self._start([_CheckpointLine(guess=row.guess, lower=row.lower) for row in self._rows])
        else:
            return
        notify(Kind.REDONE, values=doubted, file=self._path)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(
                f"Cannot use the checkpoint {self._path}: {error.strerror}"
            ) from None


def day_of(path: FilePath | None) -> date | None:
    """The day whose prior a checkpoint was begun with, if that prior is `history`."""
    if path is not None:  # a file at fault is refused when it is opened for the work
        faults = OSError, ValueError, KeyError, TypeError, RecursionError
        with suppress(*faults), Path(path).open("rb") as file:
            return date.fromisoformat(json.loads(file.readline())["day"])
    return None


def _describe(position: Position) -> dict[str, object]:
    dictionary = position.dictionary
    listed, start = dictionary.lexicon.guess_list, position.history[0]
    weights = dictionary.weights(dictionary.answers)
    return {
        "dictionary": _digest(dictionary.words, "words"),
        "answer list": _digest(dictionary.answers, "words"),
        "prior": _digest(list(map(str, weights)), "weights") if max(weights) > 1 else "flat",
        _GUESS_LIST: "none" if listed is None else _digest(fixable_guesses(start), "words"),
        "mode": str(position.mode),
        "max-guesses": position.max_guesses,
        "clues": " ".join(map(str, position.clues)) or "none",
    }


def _digest(items: Sequence[str], kind: str) -> str:
    return f"{len(items)} {kind} #{hashlib.sha256(' '.join(items).encode()).hexdigest()[:16]}"
