"""Plain text as a table: a word a line, several to a line, or cells with any separator."""

import csv
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence

from scoredle.files.cells import is_figure, mostly
from scoredle.files.dates import is_day
from scoredle.files.tables import SAMPLE, TITLE, WORD_NAMES, Table, join, one_length, terms_in
from scoredle.rules.letters import is_word, word_length

CELL_SEPARATORS = "\t;|,"  # of several that a file has, the earlier one parts its cells

_SEPARATORS = CELL_SEPARATORS + ":= "
_QUOTES = "\"'`“”„‘’«»"
_LONGEST_CELL = 20  # in lines
_MARKUP = re.compile(r"[ \t;|,:=#/*•\"'`“”„‘«»\d]|^[-+_~]", re.MULTILINE)
_COMMENT = re.compile(r"^\"?(?:#(?!\d+\W|[\t;|,])|//|--\s|; |%\s).*")
_REMARK = re.compile(r"(?<=\s)(?:#(?![\d\t])|//)[^\"]*+$")
_RULER = re.compile(r"[\W_]*|\"?sep=.\W*")
_BULLET = re.compile(r"^(?:[-*+•–]\s+(?:\[.\] )?|\(?#?\d+[.):](?![\d\t;,|])\s*)")
_CELL_BREAK = re.compile(f"[{CELL_SEPARATORS}]")


def read_lines(text: str, remarks: bool = True, separators: str = _SEPARATORS) -> Table:
    """Raises csv.Error. With `remarks`, a comment may follow a line's cells."""
    entries = re.sub(r"\A\[(?=\w+,)|(?<=\w)\]\s*\Z", "", text).split("\n")
    if not _MARKUP.search(text.replace("'s\n", "")):  # the usual list needs none of the rest
        return Table(entries, range(1, len(entries) + 1))
    entries = [line if line.isalpha() else _content(line, remarks) for line in entries]
    titles = _blank_prose(entries)
    sample = (filled := list(filter(None, entries)))[:: len(filled) // SAMPLE + 1]
    for separator in separators:
        if not mostly(sample, re.compile(re.escape(separator)).search):
            continue
        apart = Table.of(cells for line in sample for _, cells in _rows([line], separator))
        if len(separators) == 1 or any(column.mostly(is_word) for column in apart.columns):
            rows = _rows(entries, separator)
            break
    else:
        rows = ((line, [word]) for line, text in enumerate(entries, 1) for word in _words(text))
    table = Table([], lines := array("I"))
    for line, cells in rows:
        table.rows.append(join(cells))
        lines.append(line)
    table.skipped[TITLE] += titles
    return table


def stream_records(lines: Iterable[str], header: str) -> Iterator[dict[str, str]]:
    """For a CSV file that a program wrote, and that may be too large to hold as a table."""
    return csv.DictReader(lines, delimiter=max(CELL_SEPARATORS, key=header.count), restval="")


def _content(line: str, remarks: bool) -> str:
    """A line without its comment, its bullet or its number; nothing, if it is only a ruler."""
    line = _COMMENT.sub("", line.strip(" "))
    line = _BULLET.sub(
        "", _REMARK.sub("", line) if remarks and len(line) < 1000 else line, count=1
    ).strip(" ")
    return "" if _RULER.fullmatch(line) else line


def _is_prose(line: str) -> bool:
    """Whether a line has a phrase, no cell that is a single word, and no day first."""
    cells = [cell.strip(" " + _QUOTES) for cell in _CELL_BREAK.split(line[:1000])]
    names_columns = any(terms_in(cell) & WORD_NAMES - {"words"} for cell in cells)
    if cells[1:] and is_day(cells[0]):
        return False
    if any(map(is_word, cells)) or (
        names_columns and all(cells[:2]) and cells[1:] and ", " not in line
    ):
        return False
    phrases = [[token for token in cell.split() if not is_figure(token)] for cell in cells]
    return line.endswith(":") or any(
        len(set(map(word_length, one))) > 1 for one in phrases[:SAMPLE]
    )


def _blank_prose(entries: list[str]) -> int:
    """Blank the titles above the list and the remarks below, unless it all reads like that."""
    filled = array("I", (at for at, entry in enumerate(entries) if entry))
    start, stop = 0, len(filled)
    while start < min(stop, 11) and _is_prose(entries[filled[start]]):
        start += 1
    while max(start, len(filled) - 4) < stop and _is_prose(entries[filled[stop - 1]]):
        stop -= 1
    rest = [entries[at] for at in filled[start:stop][:SAMPLE]]
    if start > 10 or not rest or 2 * sum(map(_is_prose, rest)) > len(rest):
        return 0
    if len(filled) - stop > 3 or all(" " in entry for entry in rest[-3:]):
        stop = len(filled)
    for at in (prose := filled[:start] + filled[stop:]):
        entries[at] = ""
    return len(prose)


def _rows(entries: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """A quoted cell may go on for some lines, but a stray quote never swallows rows."""
    end = 0
    for at, line in enumerate(entries):
        if at < end or not line:
            continue
        if line.count('"') % 2:
            more, quote, _ = "\n".join(entries[at + 1 : at + _LONGEST_CELL]).partition('"')
            end = at + 2 + more.count("\n") if quote and separator not in more else at + 1
            line = "\n".join(entries[at:end])
        if separator == " " or '"' not in line:
            cells = line.split(None if separator == " " else separator)
        else:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        yield at + 1, [_unquoted(cell) for cell in cells]


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    is_quoted = len(cell) > 1 and cell[0] in _QUOTES and cell[-1] in _QUOTES
    return cell[1:-1].strip() if is_quoted else cell


def _words(line: str) -> list[str]:
    """One entry a line, but for the odd line that plainly holds several."""
    cells = [line] if line.isalpha() else [_unquoted(one) for one in re.findall(r"[^\s;|,]+", line)]
    are_words = all(map(is_word, cells)) and (_CELL_BREAK.search(line) or one_length(cells))
    return cells if are_words or not cells else [_unquoted(line)]
