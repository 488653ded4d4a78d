"""Findings on disk: a line of JSON for the position, then one for each finding as it arrives."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from scoredle.bots.openers.judge import Finding
from scoredle.engine.search.costs import LOSS
from scoredle.errors import StorageError
from scoredle.files import FilePath, write_atomically
from scoredle.game.position import Position
from scoredle.phrases import listing

FORMAT, VERSION = "scoredle-openers", 1


class Checkpoint:
    """Opens or starts a file. One that is for another position is refused, and left as it is."""

    def __init__(self, path: FilePath, position: Position) -> None:
        self._path = Path(path)
        header = {"format": FORMAT, "version": VERSION, "for": _describe(position)}
        try:
            if not self._path.exists() or not self._path.stat().st_size:
                write_atomically(path, json.dumps(header) + "\n", StorageError)
            first, *lines, torn = self._path.read_bytes().split(b"\n")
            self._check(json.loads(first), header["for"])
            self.findings = [self._read(line, number) for number, line in enumerate(lines, 2)]
            if torn:  # a kill came in the middle of a line
                os.truncate(path, self._path.stat().st_size - len(torn))
        except OSError as error:
            raise StorageError(f"Cannot use the checkpoint {path}: {error.strerror}") from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise StorageError(f"{path} is not a checkpoint: name another file") from None

    def add(self, findings: Iterable[Finding]) -> None:
        # Costs are stored as (losses, total), which outlasts any change to their packing.
        rows = (
            finding._asdict()
            | {
                "lower": divmod(finding.lower, LOSS),
                "upper": finding.upper and divmod(finding.upper, LOSS),
            }
            for finding in findings
        )
        lines = (
            json.dumps({key: value for key, value in row.items() if value is not None})
            for row in rows
        )
        try:
            with self._path.open("ab") as file:
                file.write("".join(line + "\n" for line in lines).encode())
        except OSError as error:
            raise StorageError(
                f"Cannot write the checkpoint {self._path}: {error.strerror}"
            ) from None

    def _check(self, header: dict[str, Any], wanted: Any) -> None:
        if header["format"] != FORMAT:
            raise ValueError(header["format"])
        if header["version"] > VERSION:
            raise StorageError(
                f"{self._path} was written by a newer Scoredle: upgrade to resume it"
            )
        differences = [
            f"{name} ({header['for'][name]}, not {value})"
            for name, value in wanted.items()
            if header["for"][name] != value
        ]
        if differences:
            raise StorageError(
                f"{self._path} was made with other settings: {listing(differences)}. "
                "Use those, or another checkpoint"
            )

    def _read(self, line: bytes, number: int) -> Finding:
        try:
            row = json.loads(line)
            costs = {
                key: LOSS * int(row[key][0]) + int(row[key][1])
                for key in ("lower", "upper")
                if key in row
            }
            return Finding(**row | costs)
        except (ValueError, LookupError, TypeError):
            raise StorageError(f"{self._path} is damaged: delete its line {number}") from None


def _describe(position: Position) -> dict[str, object]:
    dictionary = position.dictionary
    weights = dictionary._weights(dictionary.answers)
    return {
        "dictionary": _digest(dictionary.words, "words"),
        "answer list": _digest(dictionary.answers, "words"),
        "prior": _digest(list(map(str, weights)), "weights") if max(weights) > 1 else "flat",
        "mode": str(position.mode),
        "max-guesses": position.max_guesses,
        "clues": " ".join(map(str, position.clues)) or "none",
    }


def _digest(items: Sequence[str], kind: str) -> str:
    return f"{len(items)} {kind} #{hashlib.sha256(' '.join(items).encode()).hexdigest()[:16]}"
