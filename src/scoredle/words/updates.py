"""Bringing the calendar up to date, from the puzzle service or from a dated table."""

import io
import os
import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

from scoredle.errors import StorageError, UpdateError, WordListError
from scoredle.files import FilePath, refusing
from scoredle.notices import Kind, notice, notify
from scoredle.phrases import plural
from scoredle.progress import Progress, Reporter
from scoredle.results import result
from scoredle.rules.letters import USUAL_LENGTH
from scoredle.words.calendar import ANSWER, MOST_AHEAD, Calendar, default_path, save
from scoredle.words.puzzle_numbers import FIRST_PUZZLE, puzzle_day, puzzle_number
from scoredle.words.puzzle_service import MOST_DAYS, BadReplyError, PuzzleService
from scoredle.words.readers.columns import read_dates
from scoredle.words.readers.lists import MALFORMED, USED, Reading, read_word_list

NYT_ADDRESS = "https://www.nytimes.com"

_PATIENCE = 3  # bad replies in a row
_LOCK_SECONDS = 30


@result
class Update:
    """`added` and `known` count dated answers; `latest` is the last day that has one."""

    added: int
    known: int
    latest: date | None


def update_calendar(
    source: FilePath | None = None,
    path: FilePath | None = None,
    *,
    overwrite: bool = False,
    column: str | None = None,
    ahead: bool = False,
    progress: Reporter | None = None,
) -> Update:
    """Add the missing days to the calendar at `path`, by default the one that the commands use.

    `source` is the address of a puzzle service, or a dated table as a file or an address. By
    default it is SCOREDLE_ANSWERS_URL, or else the NYT's service. With `overwrite`, a table also
    corrects known days. `ahead` adds the next two days, for a site's players in other time zones.
    Raises UpdateError, after keeping all that has arrived.
    """
    path = Path(path or default_path())
    source = os.fspath(source or os.environ.get("SCOREDLE_ANSWERS_URL") or NYT_ADDRESS)
    until = date.today() + timedelta(MOST_AHEAD * ahead)
    before = Calendar.load(path, until)
    if not re.match("https?://", source, re.IGNORECASE):
        _add_table(_read_table(source, column, until), path, overwrite)
    elif name := re.search(r"//[^?]+/([^/?\\]+\.(?:json|[ct]sv|txt|md))(?:\?|$)", source):
        _add_table(_read_table(_download(source, name[1]), column, until), path, overwrite)
    else:
        _ask_service(source, before, path, progress)
    after = Calendar.load(path, until)
    return Update(len(after.items() - before.items()), len(after), after.latest)


def _add(answers: dict[date, str], path: Path, overwrite: bool = True) -> Calendar:
    """Gives the calendar as it was. It is read under a lock, as others may be adding to it."""
    if not answers:
        return Calendar()
    with refusing(StorageError, f"Cannot write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
            known = Calendar.load(path, date.max)
            joined = {**known, **answers} if overwrite else {**answers, **known}
            save(Calendar(joined, today=date.max), path)
    return known


def _ask_service(address: str, known: Calendar, path: Path, progress: Reporter | None) -> None:
    days = map(puzzle_day, range(puzzle_number(known.today) + 1))
    # An answer that was fetched ahead of its day may have been changed since.
    settled = date.today() - timedelta(MOST_AHEAD) if known.today > date.today() else date.max
    missing = [day for day in days if day not in known or day > settled]
    failures: list[BadReplyError] = []
    done = in_a_row = 0
    with PuzzleService(address) as service:
        for window in _windows(missing):
            if progress:
                progress(Progress(done, len(missing), "days asked for"))
            arrived: dict[date, str] = {}
            try:
                arrived.update(service.answers(window))
                in_a_row = 0
            except BadReplyError as error:
                failures.append(error)
                in_a_row += 1
            finally:
                _add(arrived, path)
            done += len(window)
            if in_a_row == _PATIENCE:
                break
    now = Calendar.load(path, known.today)
    gaps = [day for day in missing if day not in now]
    if failures:
        kept = f"Kept {plural(len(missing) - len(gaps), 'new answer')}, and {len(gaps):,} are"
        raise UpdateError(f"{failures[0]}. {kept} missing: update again later")
    if not now:
        raise UpdateError(f"{address} has no puzzles")
    if gaps := [day for day in gaps if day <= date.today()]:
        notify(Kind.SERVICE_GAPS, days=len(gaps), first=gaps[0])


def _windows(days: list[date]) -> Iterator[list[date]]:
    """Days in a row, as many as one request may cover."""
    for _, run in groupby(enumerate(days), lambda pair: pair[1].toordinal() - pair[0]):
        row = [day for _, day in run]
        yield from (row[start : start + MOST_DAYS] for start in range(0, len(row), MOST_DAYS))


def _download(address: str, name: str) -> BinaryIO:
    with PuzzleService(address) as server:
        if (content := server.download()) is None:
            raise UpdateError(f"There is no table at {address}")
    file = io.BytesIO(content)
    file.name = name[-100:]
    return file


def _read_table(file: FilePath | BinaryIO, column: str | None, last: date) -> dict[date, str]:
    source = read_word_list(file, USUAL_LENGTH, Reading(column=column), USED)
    report, answers = source.report, dict[date, str]()
    rows = [(day, word) for word, day in read_dates(source) if day]
    if not rows:
        raise WordListError(f"{report.name} has no dates: a calendar needs each answer's day")
    for day, word in rows:
        if not ANSWER.fullmatch(word):
            report.skip(MALFORMED, word)
        elif FIRST_PUZZLE <= day <= last and answers.setdefault(day, word) != word:
            raise WordListError(f"{report.name} has two answers for {day}: keep one")
    if outside := sum(not FIRST_PUZZLE <= day <= last for day, _ in rows):
        report.remarks.append(notice(Kind.DAYS_OUTSIDE, days=outside, first=FIRST_PUZZLE))
    report.warn()
    return answers


def _add_table(answers: dict[date, str], path: Path, overwrite: bool) -> None:
    known = _add(answers, path, overwrite)
    differing = sorted(day for day, word in answers.items() if known.get(day, word) != word)
    if differing and not overwrite:
        notify(Kind.CALENDAR_KEPT, days=len(differing), first=differing[0])
