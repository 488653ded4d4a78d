"""The games in a player's own log."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from scoredle.errors import ScoredleError
from scoredle.files.cells import YES
from scoredle.files.reading import read_table
from scoredle.files.tables import Row
from scoredle.game.record import GameRecord
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.importers.log_columns import HEADINGS, LogColumns, find_columns, words_of
from scoredle.notices import Notice
from scoredle.phrases import plural
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode
from scoredle.words.puzzle_numbers import puzzle_number

_WON_NAMES = frozenset({"won", "win", "solved"})
_LOST = re.compile(r"(fail\w*|los[set]+|l|x(?!\W*[a-z])|7|dnf|miss\w*)\b", re.IGNORECASE)
_WON = re.compile(r"(w|win|won|solved|success|[1-6])\b", re.IGNORECASE)
_UNFINISHED = re.compile(r"in.?progress|playing|unfinished", re.IGNORECASE)


class LogEntry(NamedTuple):
    """A game and where it stands in the file, or the `fault` that keeps it from being read."""

    place: str
    record: GameRecord = GameRecord()
    is_lost: bool = False  # by the log's own word
    fault: str | None = None


def read_log(text: str) -> tuple[list[LogEntry], list[Notice]]:
    """Also remarks on what was assumed. Raises ValueError, or csv.Error, if the text is no log."""
    table, entries = read_table(text, HEADINGS, remarks=True), []
    log = find_columns(table)
    for number, row in _game_rows(log, list(enumerate(table))):
        try:
            entries.append(LogEntry(table.place(number), *_read_game(log, row)))
        except ScoredleError as error:
            entries.append(LogEntry(table.place(number), fault=str(error)))
    return entries, log.days.remarks


def _game_rows(log: LogColumns, rows: list[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
    """A numbered row for each game. A log with a row for each guess has those joined."""
    rows = [(number, row) for number, row in rows if any(words_of(row[one]) for one in log.guesses)]
    (guess, *others), when = log.guesses, log.days.surest
    if others or any(words_of(row[guess])[1:] for _, row in rows):
        yield from rows
        return
    for (_, above), (_, row) in pairwise(rows):
        row[when] = row[when] or above[when]
    for _, group in groupby(rows, lambda one: log.days.of_cell.get(one[1][when]) or one[1][when]):
        numbers, turns = map(list, zip(*group, strict=True))
        countdown = list(map(str, range(len(turns), 0, -1)))
        if any([turn[column] for turn in turns] == countdown for column in list(turns[0])):
            turns.reverse()
        yield numbers[0], turns[-1] | {guess: " ".join(turn[guess] for turn in turns)}


def _read_game(log: LogColumns, row: Row) -> tuple[GameRecord, bool]:
    """Also whether the log calls it lost."""
    puzzle = puzzle_number(log.days.of(row))
    guesses = [word for column in log.guesses for word in words_of(row[column])]
    answer = row[log.answer].strip("-–?") or None
    if any(_UNFINISHED.match(row[column]) for column in log.results):
        raise ScoredleError("the game is not finished")
    wins = {column: _says_won(column.terms, row[column]) for column in log.results}
    is_lost = False in wins.values()
    if any(wins.values()) and not is_lost:
        answer = answer or guesses[-1]
        scores = (_score(column.terms, row[column]) for column in wins if wins[column])
        score = next(filter(None, scores), len(guesses))
        guesses += [answer] * (score == len(guesses) + 1 and answer not in guesses)
        if score != len(guesses):
            raise ScoredleError(f"it was won in {score}, but has {plural(len(guesses), 'word')}")
    elif not answer and (len(guesses) > DEFAULT_MAX_GUESSES or guesses[-2:-1] == guesses[-1:]):
        answer = guesses.pop()
    mode = _mode(row[log.mode].lower()) if log.mode else None
    return GameRecord(tuple(Clue(guess, "") for guess in guesses), answer, puzzle, mode), is_lost


def _says_won(heading: set[str], cell: str) -> bool | None:
    """None if the cell says neither that the game was won nor that it was lost."""
    if cell and heading & _WON_NAMES and cell[0] not in "23456":
        return cell.lower() in YES - {"x"} or bool(_WON.match(cell))
    if heading & {"lost", "failed"}:
        is_marked = len(heading) == 1 and (cell.lower() in YES or _LOST.match(cell))
        return False if is_marked else None
    return False if _LOST.match(cell) else bool(_WON.match(cell)) or None


def _score(heading: set[str], cell: str) -> int | None:
    """Under "Won", a 1 only means yes."""
    found = re.match(r"[2-6]\b" if heading & _WON_NAMES else r"[1-6]\b", cell)
    return int(found[0]) if found else None


def _mode(cell: str) -> str:
    if cell == Mode.STRICT:
        return Mode.STRICT
    return Mode.HARD if cell.startswith("hard") or cell in YES | {"*", "on"} else Mode.NORMAL
