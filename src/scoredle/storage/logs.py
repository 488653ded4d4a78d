"""The games in a player's own log. The usable rows are read, and the others named."""

import re
from datetime import date
from itertools import groupby, pairwise

from scoredle.errors import ScoredleError
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.importers.log_tables import Log, words_of
from scoredle.notices import Kind, notify
from scoredle.phrases import plural, quoted
from scoredle.reviews.counting import Review, review
from scoredle.rules.modes import Mode
from scoredle.storage.records import SavedGame, nyt_game
from scoredle.words.calendar import Calendar
from scoredle.words.puzzle_numbers import choose_puzzle, puzzle_number
from scoredle.words.reading.cells import YES, read_days
from scoredle.words.reading.tables import name_parts, split

_MOST_NAMED = 20
_DOUBTS = Kind.NOT_WON, Kind.OTHER_ANSWER
_LOST = re.compile(r"(fail\w*|los[set]+|l|x(?!\W*[a-z])|7|dnf|miss\w*)\b", re.IGNORECASE)
_WON = re.compile(r"(w|win|won|solved|success|[1-6])\b", re.IGNORECASE)
_UNFINISHED = re.compile(r"in.?progress|playing|unfinished", re.IGNORECASE)


def games_in(log: Log, name: str, mode: str, calendar: Calendar | None) -> list[SavedGame]:
    """`mode` is for rows that have none. Raises ValueError if no row is usable."""
    table = log.table
    days, note = read_days(() if log.day is None else table.column(log.day))
    games: dict[date, SavedGame] = {}
    faults, doubts, assumed = [], [], 0
    for number, cells in _played_rows(log, days):
        try:
            found = _review(log, cells, _puzzle(log, cells, days), mode, calendar)
            game = nyt_game(found)
            if games.setdefault(game.day, game).guesses != game.guesses:
                raise ScoredleError(f"{game.day} has another game further up")
        except ScoredleError as error:
            faults.append((table.place(number), str(error)))
            continue
        if found.won and any(one.kind is Kind.ASSUMED_WIN for one in found._notices):
            assumed += 1
        elif not any(map(_LOST.match, _results(log, cells))):
            doubts += [one for one in found._notices if one.kind in _DOUBTS]
    if not games:
        raise ValueError(
            f"no row is usable; {': '.join(faults[0])}" if faults else "it has no games"
        )
    if len(games) > 1 and all(len(game.guesses) == 1 for game in games.values()):
        raise ValueError("it has one word for each day, and a game needs all its guesses")
    for place, cause in faults[:_MOST_NAMED]:
        notify(Kind.ROW_LEFT_OUT, file=name, place=place, cause=cause)
    if note:
        notify(Kind.ON_READING, file=name, remark=note)
    if faults[_MOST_NAMED:]:
        notify(Kind.ROWS_LEFT_OUT, file=name, rows=len(faults) - _MOST_NAMED)
    if assumed:
        notify(Kind.ASSUMED_WINS, file=name, games=assumed)
    if doubts:
        notify(Kind.DOUBTFUL_DAYS, file=name, games=len(doubts), example=doubts[0])
    return list(games.values())


def _played_rows(log: Log, days: dict[str, date | None]) -> list[tuple[int, list[str]]]:
    """Each game's first row and its cells. A log with a row for each guess has them joined."""
    padded = (split(row) + [""] * len(log.table.columns) for row in log.table.rows)
    rows = [row for row in enumerate(padded) if any(words_of(row[1][at]) for at in log.guesses)]
    first, *others = log.guesses
    if others or any(words_of(cells[first])[1:] for _, cells in rows):
        return rows
    when = (log.number if log.is_number_surer or log.day is None else log.day) or 0
    for (_, above), (_, cells) in pairwise(rows):
        cells[when] = cells[when] or above[when]
    games = []
    for _, turns in groupby(rows, lambda row: days.get(row[1][when]) or row[1][when]):
        numbers, game = map(list, zip(*turns, strict=True))
        if _counts_down(game):
            game.reverse()
        game[-1][first] = " ".join(cells[first] for cells in game)
        games.append((numbers[0], game[-1]))
    return games


def _counts_down(rows: list[list[str]]) -> bool:
    turns = tuple(map(str, range(len(rows), 0, -1)))
    return turns in zip(*rows, strict=False)


def _puzzle(log: Log, cells: list[str], days: dict[str, date | None]) -> int | None:
    day = None if log.day is None else days[cells[log.day]]
    number = "" if log.number is None else cells[log.number].removesuffix(".0")
    if day and not (log.is_number_surer and re.search(r"\d", number)):
        return puzzle_number(day)
    if number:
        return choose_puzzle(number, None)
    raise ScoredleError(f"{quoted('' if log.day is None else cells[log.day])} is not a date")


def _review(
    log: Log, cells: list[str], puzzle: int | None, mode: str, calendar: Calendar | None
) -> Review:
    guesses = [word for at in log.guesses for word in words_of(cells[at])]
    answer = None if log.answer is None else cells[log.answer].strip("-–?") or None
    results = _results(log, cells)
    if any(map(_UNFINISHED.match, results)):
        raise ScoredleError("the game is not finished")
    is_lost = any(map(_LOST.match, results))
    if any(map(_WON.match, results)) and not is_lost:
        answer = answer or guesses[-1]
        rows = next((int(result[0]) for result in results if re.match(r"[1-6]\b", result)), None)
        guesses += [answer] * (rows == len(guesses) + 1 and answer not in guesses)
        if rows not in (None, len(guesses)):
            raise ScoredleError(f"it was won in {rows}, but has {plural(len(guesses), 'word')}")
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


def _results(log: Log, cells: list[str]) -> list[str]:
    return [_result(name_parts(log.table.names[at]), cells[at]) for at in log.results]


def _result(heading: set[str], cell: str) -> str:
    if cell and heading & {"won", "win", "solved"} and cell[0] not in "23456":
        return "won" if cell.lower() in YES - {"x"} or _WON.match(cell) else "lost"
    if heading in ({"lost"}, {"failed"}):
        return "lost" if cell.lower() in YES or _LOST.match(cell) else ""
    return "" if heading & {"lost", "failed"} else cell


def _mode(cell: str) -> str:
    if cell == Mode.STRICT:
        return Mode.STRICT
    return Mode.HARD if cell.startswith("hard") or cell in YES | {"*", "on"} else Mode.NORMAL
