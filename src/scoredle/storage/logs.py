"""The games in a player's own log. The usable rows are read, and the others named."""

import logging
import re
from datetime import date

from scoredle.errors import ScoredleError
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.phrases import plural, quoted
from scoredle.reviews.answers import NAME_THE_ANSWER
from scoredle.reviews.counting import Review, review
from scoredle.rules.modes import Mode
from scoredle.storage.log_tables import Log, words_of
from scoredle.storage.records import SavedGame, nyt_game
from scoredle.words.calendar import Calendar
from scoredle.words.puzzle_numbers import choose_puzzle, puzzle_number
from scoredle.words.reading.cells import YES, read_days
from scoredle.words.reading.tables import name_parts, split

_MOST_NAMED = 20
_LOST = re.compile(r"(fail\w*|los[set]+|x|7|dnf|miss\w*)\b", re.IGNORECASE)
_WON = re.compile(r"(win|won|solved|success|[1-6])\b", re.IGNORECASE)
_UNFINISHED = re.compile(r"in.?progress|playing|unfinished", re.IGNORECASE)
_log = logging.getLogger("scoredle")


def games_in(log: Log, name: str, mode: str, calendar: Calendar | None) -> list[SavedGame]:
    """`mode` is for rows that have none. Raises ValueError if no row is usable."""
    table = log.table
    days, note = read_days(() if log.day is None else table.column(log.day))
    games: dict[date, SavedGame] = {}
    faults, assumed = [], 0
    for number, row in enumerate(table.rows):
        cells = split(row) + [""] * len(table.columns)
        if not any(words_of(cells[at]) for at in log.guesses):
            continue  # a day that was not played, or a row of totals
        try:
            puzzle = _puzzle(log, cells, days)
            game = nyt_game(found := _review(log, cells, puzzle, mode, calendar))
            if games.setdefault(game.day, game).guesses != game.guesses:
                raise ScoredleError(f"{game.day} has another game further up")
            assumed += found.won and any(text.endswith(NAME_THE_ANSWER) for text in found.remarks)
        except ScoredleError as error:
            faults.append(f"{table.place(number)}: {error}")
    if not games:
        raise ValueError(f"no row is usable; {faults[0]}" if faults else "it has no games")
    notes = [f"left out {fault}" for fault in faults[:_MOST_NAMED]] + ([note] if note else [])
    if faults[_MOST_NAMED:]:
        notes.append(f"left out {plural(len(faults) - _MOST_NAMED, 'more row')}")
    if assumed:
        notes.append(f"took {plural(assumed, 'game')} of six guesses, with no answer known, as won")
    for text in notes:
        _log.warning("%s: %s", name, text)
    return list(games.values())


def _puzzle(log: Log, cells: list[str], days: dict[str, date | None]) -> int | None:
    if log.day is not None and (day := days[cells[log.day]]):
        return puzzle_number(day)
    if log.number is not None and cells[log.number]:
        return choose_puzzle(cells[log.number].removesuffix(".0"), None)
    raise ScoredleError(f"{quoted('' if log.day is None else cells[log.day])} is not a date")


def _review(
    log: Log, cells: list[str], puzzle: int | None, mode: str, calendar: Calendar | None
) -> Review:
    guesses = [word for at in log.guesses for word in words_of(cells[at])]
    answer = None if log.answer is None else cells[log.answer].strip("-–?") or None
    results = [_result(log.table.names[at], cells[at]) for at in log.results]
    if any(map(_UNFINISHED.match, results)):
        raise ScoredleError("the game is not finished")
    is_lost = any(map(_LOST.match, results))
    if any(map(_WON.match, results)) and not is_lost:
        answer = answer or guesses[-1]
        rows = next((int(result[0]) for result in results if result[:1].isdigit()), None)
        guesses += [answer] * (rows == len(guesses) + 1 and answer not in guesses)
    elif not answer and (len(guesses) > DEFAULT_MAX_GUESSES or guesses[-2:-1] == guesses[-1:]):
        answer = guesses.pop()
    if log.mode is not None:
        mode = _mode(cells[log.mode].lower())
    found = review(guesses, answer, mode=mode, puzzle=puzzle, calendar=calendar)
    if is_lost and found.won:
        raise ScoredleError(
            "the game was lost, and neither the log nor the calendar has its answer"
        )
    if not found.over:
        cause = "the log's answer" if answer else "the calendar's answer for that day"
        raise ScoredleError(f"the guesses stop short of {cause}")
    return found


def _result(heading: str, cell: str) -> str:
    if cell and name_parts(heading) & {"won", "win", "solved"} and cell[0] not in "23456":
        return "won" if cell.lower() in YES - {"x"} | {"won", "win"} else "lost"
    return cell


def _mode(cell: str) -> str:
    if cell == Mode.STRICT:
        return Mode.STRICT
    return Mode.HARD if cell.startswith("hard") or cell in YES | {"*", "on"} else Mode.NORMAL
