"""The logs that players keep, as columns: a day, guesses, and perhaps an answer and a mode."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scoredle.words.reading.cells import is_date, mostly
from scoredle.words.reading.lines import read_lines
from scoredle.words.reading.structured import of_array, parse_document
from scoredle.words.reading.tables import ANSWER_NAMES, Table, name_parts, numbers_puzzles, split

_DAY = frozenset("date day datum played when timestamp fecha".split())
_NUMBER = frozenset("puzzle number no nr num wordle game day".split())
_GUESSES = frozenset("guess guesses board words row rows try tries attempt attempts".split())
_OPENER = frozenset("opener opening starter starting start first".split())
_LATER = frozenset("second third fourth fifth sixth nd rd th last final".split())
_RESULT = frozenset(
    "status result outcome score won win solved lost failed guesses tries attempts".split()
)
# Columns that may look like guesses or results, but are not of the row's own game.
_ASIDE = frozenset(
    """note notes comment comments best bot wordlebot optimal suggested streak rate pct percent
    average avg""".split()
)
_WHO = frozenset("player name user who".split())
_MODE = frozenset({"mode", "hard", "hardmode"})
_HEADINGS = _DAY | _NUMBER | _GUESSES | ANSWER_NAMES | _ASIDE | _WHO
_NOTHING = re.compile(r"\b(n/?a|nan|none|null)\b")
_SEPARATORS = "\t,;|"


@dataclass(frozen=True)
class Log:
    """Each field but `table` has places of its columns."""

    table: Table
    day: int | None
    number: int | None
    is_number_surer: bool  # than the day, which may be when an old puzzle was played, or in UTC
    guesses: list[int]
    answer: int | None
    mode: int | None
    results: list[int]


def words_of(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _NOTHING.sub("", cell.lower()))


def read_log(text: str) -> Log:
    """Raises ValueError, or csv.Error, if the text is no log."""
    document = parse_document(text) if re.match(r"\s*[\[{]", text) else None
    table = _of_lines(text) if document is None else of_array(list(_records(document)))
    parts = [name_parts(name) for name in table.names]

    def named(names: frozenset[str], among: Sequence[int]) -> list[int]:
        return [at for at in among if parts[at] & names]

    filled = [at for at, cells in enumerate(table.columns) if cells and _is_own(table.names[at])]
    dates = [at for at in filled if mostly(table.columns[at][:50], is_date)]
    days = named(_DAY, dates) or dates or named(frozenset({"date"}), filled)
    counts = [at for at in filled if mostly(table.columns[at], re.compile(r"#?\d[\d,. ]*$").match)]
    numbers = [at for at in counts if "id" not in parts[at] and at not in days]
    numbers = [at for at in numbers if not _counts_rows(table.columns[at])]
    unnamed = [at for at in numbers if not parts[at] and len(set(table.columns[at])) > 7]
    numbers = [at for at in numbers if not parts[at] & _RESULT]
    puzzles = [at for at in numbers if numbers_puzzles(parts[at], table.columns[at])]
    numbers = (
        puzzles or named(_NUMBER, numbers) or unnamed or [at for at in numbers[:1] if not parts[at]]
    )
    modes = named(_MODE, filled) or [at for at in filled if _is_mode(table.columns[at])]
    results = [at for at in named(_RESULT, filled) if at not in numbers[:1]]
    wordy = [at for at in filled if mostly(table.columns[at], _has_words) and at not in modes]
    guesses, answer = _guesses_and_answer(table, parts, wordy)
    if not (days or numbers) or not guesses:
        lacking = "guesses" if days or numbers else "dates or puzzle numbers"
        raise ValueError(f"it is no export of Scoredle's, nor a log: it has no column of {lacking}")
    day, number, mode = (next(iter(found), None) for found in (days, numbers, modes))
    results = [at for at in results if at not in guesses]
    return Log(table, day, number, bool(puzzles), guesses, answer, mode, results)


def _is_own(heading: str) -> bool:
    parts = name_parts(heading)
    return not (parts & _ASIDE or "%" in heading or (parts and parts <= _WHO))


def _counts_rows(cells: Sequence[str]) -> bool:
    return set(cells) == set(map(str, range(1, len(cells) + 1)))


def _has_words(cell: str) -> bool:
    """Whether a cell is made of five-letter words, but perhaps for a mistyped one."""
    words = words_of(cell[:200])
    return mostly(words, lambda word: len(word) == 5) and cell.lower() != "false"


def _is_mode(cells: Sequence[str]) -> bool:
    return mostly(cells, lambda cell: cell.lower() in ("hard", "normal", "easy", "strict"))


def _guesses_and_answer(
    table: Table, parts: list[set[str]], wordy: list[int]
) -> tuple[list[int], int | None]:
    guesses = [at for at in wordy if parts[at] & _GUESSES]
    answers = [at for at in wordy if parts[at] & ANSWER_NAMES and at not in guesses]
    others = [at for at in wordy if at not in guesses + answers]
    rows = [
        [words_of(row[at]) if at < len(row) else [] for at in range(len(parts))]
        for row in table.sample
    ]

    def repeats(column: int, rest: list[int], place: int) -> bool:
        """Whether a column mostly has the first, or the last, of the other columns' words."""
        pairs = [(row[column], [word for at in rest for word in row[at]]) for row in rows]
        same = [own == [words[place]] for own, words in pairs if own and words]
        return bool(same) and 2 * sum(same) >= len(same)

    if guesses:
        openers = [at for at in others if parts[at] & _OPENER and not repeats(at, guesses, 0)]
        # Unnamed columns hold more guesses only where one heading stands for them all.
        later = [
            at
            for at in others
            if at > guesses[0] and parts[at] <= _LATER and (parts[at] or not guesses[1:])
            if not repeats(at, guesses, -1)
        ]
        guesses = openers + sorted(guesses + later)
    else:
        guesses = others
    for at in () if answers else dict.fromkeys([*others[:1], *others[-1:]]):
        is_the_word = at not in guesses and parts[at] == {"word"}
        if is_the_word or repeats(at, [other for other in guesses if other != at], -1):
            answers = [at]
    return [at for at in guesses if at not in answers[:1]], next(iter(answers), None)


def _of_lines(text: str) -> Table:
    """A cell may hold words with a separator of its own, so the header's separator counts."""
    tables = [read_lines(text, separators=one) for one in _SEPARATORS if one in text]
    for table in sorted(tables, key=lambda table: -len(table.columns)):
        for top, row in enumerate(table.rows[:10]):
            cells = list(filter(None, split(row)))
            is_header = sum(bool(name_parts(cell) & _HEADINGS) for cell in cells) > (len(cells) > 7)
            if is_header and cells[1:] and not any(map(is_date, cells)) and not cells[0].isdigit():
                return table.below(top)
    return tables[0] if len(tables) == 1 else read_lines(text)


def _records(document: Any) -> Iterator[dict[str, str]]:
    """A list of games, perhaps under a key, or games under their days."""
    if isinstance(document, dict):
        lists = [one for one in document.values() if isinstance(one, list) and one]
        if wrapped := [one for one in lists if isinstance(one[0], list | dict)]:
            document = max(wrapped, key=len)
        elif any(name_parts(key) & _HEADINGS for key in document):
            document = [document]
        else:
            document = [{"day": key, "": game} for key, game in document.items()]
    for game in document:
        yield dict(_cells(game, ""))


def _cells(value: Any, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, list) and not name and any(isinstance(one, list) for one in value):
        value = {str(place): one for place, one in enumerate(value)}
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _cells(item, key)
    elif isinstance(value, list):
        entries = (
            one.get("word", one.get("guess")) if isinstance(one, dict) else one for one in value
        )
        yield name, " ".join(one for one in entries if isinstance(one, str))
    else:
        yield name, "" if value is None else str(value)
