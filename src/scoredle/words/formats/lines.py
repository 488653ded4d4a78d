"""Plain text: a word a line, several to a line, or a table with any separator."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from scoredle.rules.letters import is_word, word_length
from scoredle.words.formats.listing import TITLE, WORD_NAMES, Listing, Request, name_parts
from scoredle.words.formats.tables import Row, is_figure, read_rows

_SEPARATORS = "\t;|,:= "  # of several that a file has, the earlier one parts its cells
_SAMPLE = 2000
_QUOTES = "\"'`“”„‘’«»"
_MARKUP = re.compile(r"[ \t;|,:=#/*•\"'`“”„‘«»\d]|^[-+_~]", re.MULTILINE)
_COMMENT = re.compile(r"^\"?(?:#(?!\d+\W|[\t;|,])|//|--\s|; |%\s).*|(?<=\s)(?:#(?![\d\t])|//).*")
_RULE = re.compile(r"[\W_]*|sep=.")
_BULLET = re.compile(r"^(?:[-*+•–]\s+(?:\[.\] )?|\(?#?\d+[.):](?![\d\t;,|])\s*)")
_CELL_BREAK = re.compile(r"[\t;|,]")


def read_lines(text: str, request: Request) -> Listing:
    entries: list[str] = text.split("\n")
    lines: Sequence[int] = range(1, len(entries) + 1)
    if not _MARKUP.search(text.replace("'s\n", "")):  # the usual list needs none of the rest
        return _without_heading(Listing(entries, lines), request)
    kept = [(line, entry) for line, raw in enumerate(entries, 1) if (entry := _content(raw))]
    kept, titles = _without_prose(kept)
    lines, entries = [line for line, _ in kept], [entry for _, entry in kept]
    found = _as_table(entries, lines, request) or _without_heading(
        _as_list(entries, lines), request
    )
    found.skipped[TITLE] += titles
    return found


def _content(line: str) -> str:
    """A line without its comment, its bullet or its number; nothing, if it is only a ruler."""
    if line.isalpha():
        return line
    line = _BULLET.sub("", _COMMENT.sub("", line.strip(" ")), count=1).strip(" ")
    return "" if _RULE.fullmatch(line) else line


def _is_prose(line: str) -> bool:
    """Whether a line has a phrase and no cell that is a single word."""
    cells = [cell.strip(" " + _QUOTES) for cell in _CELL_BREAK.split(line)]
    if any(map(is_word, cells)):
        return False
    if line.endswith(":"):
        return True
    phrases = [[token for token in cell.split() if not is_figure(token)] for cell in cells]
    return any(len(set(map(word_length, tokens))) > 1 for tokens in phrases)


def _without_prose(kept: list[tuple[int, str]]) -> tuple[list[tuple[int, str]], int]:
    """Drop titles above the list and remarks below it, unless the list itself reads like that."""
    start, stop = 0, len(kept)
    while start < stop and _is_prose(kept[start][1]) and not _is_header(kept[start][1]):
        start += 1
    while start < stop and _is_prose(kept[stop - 1][1]):
        stop -= 1
    rest = [entry for _, entry in kept[start:stop][:_SAMPLE]]
    if start > 10 or 2 * sum(map(_is_prose, rest)) > len(rest) or not rest:
        return kept, 0
    if len(kept) - stop > 3 or (stop < len(kept) and all(" " in entry for entry in rest[-3:])):
        stop = len(kept)
    return kept[start:stop], len(kept) - (stop - start)


def _is_header(line: str) -> bool:
    """Whether a line of phrases names columns, as "Secret word,Times used" does."""
    cells = _CELL_BREAK.split(line)
    named = any(name_parts(cell) & WORD_NAMES - {"words"} for cell in cells)
    return named and sum(map(bool, cells)) > 1 and ", " not in line


def _as_table(entries: list[str], lines: Sequence[int], request: Request) -> Listing | None:
    sample = entries[:: len(entries) // _SAMPLE + 1]
    for separator in _SEPARATORS:
        if 2 * sum(separator in entry for entry in sample) >= max(len(sample), 1):
            rows = [_cells(entry, separator) for entry in entries]
            if found := read_rows(rows, lines, request):
                return found
    return None


def _cells(line: str, separator: str) -> Row:
    if separator == " ":
        cells = line.split()
    elif '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    return [_unquoted(cell) for cell in cells]


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    is_quoted = len(cell) > 1 and cell[0] in _QUOTES and cell[-1] in _QUOTES
    return cell[1:-1].strip() if is_quoted else cell


def _as_list(entries: list[str], lines: Sequence[int]) -> Listing:
    """One entry a line, but for the odd line that plainly holds several."""
    words, places = [], []
    for entry, line in zip(entries, lines, strict=True):
        several = [entry] if entry.isalpha() else _several_words(entry)
        words += several
        places += [line] * len(several)
    return Listing(words, places)


def _several_words(line: str) -> list[str]:
    cells = [_unquoted(cell) for cell in re.split(r"[\s;|,]+", line) if cell]
    is_spaced = not _CELL_BREAK.search(line)
    if all(map(is_word, cells)) and (not is_spaced or len(set(map(word_length, cells))) == 1):
        return cells
    return [_unquoted(line)]


def _without_heading(found: Listing, request: Request) -> Listing:
    """Drop a first word that is rather the name of the list. In doubt, it is a word."""
    first = next((at for at, entry in enumerate(found.entries) if entry), None)
    if first is None:
        return found
    heading = found.entries[first]
    rest = [entry for entry in found.entries[first + 1 : first + _SAMPLE] if entry]
    lengths = Counter(map(word_length, rest))
    odd_length = len(lengths) == 1 and word_length(heading) not in lengths
    odd_case = heading.istitle() and (all(map(str.islower, rest)) or all(map(str.isupper, rest)))
    in_order = len(rest) > 5 and rest == sorted(rest) and heading > rest[0]
    is_table = request.name.lower().endswith((".csv", ".tsv"))
    is_known = heading.lower() in WORD_NAMES or heading == request.column
    if rest and is_known and (odd_length or odd_case or in_order or is_table):
        found.entries, found.lines = found.entries[first + 1 :], found.lines[first + 1 :]
        found.skipped[TITLE] += 1
    return found
