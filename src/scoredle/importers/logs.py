"""The games in a player's own log."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from scoredle.errors import ScoredleError
from scoredle.files.bundles import HEAD
from scoredle.files.cells import YES
from scoredle.files.dated_tables import read_table
from scoredle.files.tables import Row, Table
from scoredle.game.record import GameRecord
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.importers.chats.messages import Message
from scoredle.importers.chats.transcripts import read_transcript
from scoredle.importers.log_columns import HEADINGS, LogColumns, find_columns, words_of
from scoredle.importers.saved_states import saved_states
from scoredle.importers.shares import shares_in
from scoredle.notices import Notice
from scoredle.phrases import plural, printable
from scoredle.questions import Doubt, Question, QuestionError
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win
from scoredle.words.puzzle_numbers import puzzle_number

_MOST_NAMED = 20  # players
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
    player: str = ""


def read_log(text: str, player: str | None = None) -> tuple[list[LogEntry], list[Notice]]:
    """Also remarks on what was assumed. Raises ValueError, or csv.Error, if the text is no log.

    The games of several players are never mixed: `player` must name one of them.
    """
    if not text.strip():
        raise ValueError("it is empty")
    entries, remarks = list(_shared_games(text)), list[Notice]()
    if not entries:
        table = saved_states(text) or read_table(text, HEADINGS, remarks=True)
        log = find_columns(table)
        entries, remarks = list(_table_games(table, log)), log.days.remarks
    names = {entry.player.casefold(): entry.player for entry in entries if entry.player}
    wanted = (player or "").strip().casefold()
    if wanted not in names and (len(names) > 1 or (names and wanted)):
        shown = list(map(printable, islice(names.values(), _MOST_NAMED)))
        choices = {name: name for name in shown}
        raise QuestionError(Question(Doubt.LOG_PLAYER, {"names": shown}, choices))
    return [one for one in entries if not wanted or one.player.casefold() in (wanted, "")], remarks


def _shared_games(text: str) -> Iterator[LogEntry]:
    """If the text is shares with their words, one after another or in a chat, and no table."""
    if not re.search("[🟩🟧]|_square", text):
        return
    if is_chat := (messages := read_transcript(text.splitlines(keepends=True), text[:HEAD])):
        own = (one for one in messages if isinstance(one, Message) and not one.is_forwarded)
        shares = [(one.sender.name, share) for one in own for share in shares_in(one.text)]
    else:
        shares = [("", share) for share in shares_in(text, None) if share.has_grid]
    stand_alone = not any(share.before.strip() for _, share in shares)
    have_words = (one.record.guesses for _, one in shares if not re.search("[,;\t|]", one.before))
    if is_chat or stand_alone or any(have_words):
        for number, (name, (record, *_)) in enumerate(shares, 1):
            fault = "it has no puzzle number" if record.puzzle is None else None
            fault = fault if record.guesses else "it does not show its words"
            is_lost = not (record.patterns and is_win(record.patterns[-1]))
            yield LogEntry(
                f"share {number:,}", replace(record, max_guesses=None), is_lost, fault, name
            )


def _table_games(table: Table, log: LogColumns) -> Iterator[LogEntry]:
    if log.has_column_per_player:
        for column in log.guesses:
            own = _table_games(table, log._replace(guesses=[column], results=[], colours=[]))
            yield from (entry._replace(player=column.name) for entry in own)
        return
    players, name = defaultdict(list), ""
    for number, row in enumerate(table):
        name = row[log.player] or name  # it may be written once, for all of a player's rows
        players[name].append((number, row))
    for name, rows in players.items():
        for number, row in _game_rows(log, rows):
            try:
                yield LogEntry(table.place(number), *_read_game(log, row), player=name)
            except ScoredleError as error:
                yield LogEntry(table.place(number), fault=str(error), player=name)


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
    is_lost, colours = False in wins.values(), log.colours_in(row)
    if len(colours) == len(guesses) and len(set(colours[-1])) > 1 and not any(wins.values()):
        is_lost = len(guesses) == DEFAULT_MAX_GUESSES
        if not (is_lost or answer):
            raise ScoredleError("its colours show that the game is not finished")
    if (
        guesses[DEFAULT_MAX_GUESSES:] == [(answer or "").lower()]
        and guesses.count(guesses[-1]) == 1
    ):
        guesses, is_lost = guesses[:-1], True  # the game showed its answer after the last row
    elif any(wins.values()) and not is_lost:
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
