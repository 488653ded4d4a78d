"""JSON, and arrays in source code."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from scoredle.errors import WordListError
from scoredle.rules.letters import is_word
from scoredle.words.formats.listing import (
    ANSWER_NAMES,
    WORD_NAMES,
    Listing,
    Request,
    ambiguity,
    chosen_column,
    name_parts,
)
from scoredle.words.formats.tables import read_rows

_LOOKS_LIKE_CODE = re.compile(
    r"""(?:^|[=:(]\s*)[\w!&<>.\[\] \t]{0,40}[\[{(]\s*
        (?:(?://|\#)[^\n]*\n\s*|/\*.{0,500}?\*/\s*){0,50}(?:["'`]|\{\s*\w+\s*:)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|\#[^\n]*|/\*.*?(?:\*/|\Z))
      | (?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*`)
      | (?P<number>[-+]?\.?\d[\w.+-]*) | (?P<name>\w+) | (?P<sign>=>|\S)""",
    re.VERBOSE | re.DOTALL,
)
_FENCE = re.compile(r"^```.*", re.MULTILINE)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(['\"\\]))")
_DATE = re.compile(r"\d+\W\d+\W\d+|\d+")


def read_structured(text: str, request: Request) -> Listing | None:
    """The words of JSON or of source code, or None if the text is neither."""
    document = _parse_json(text)
    if document is None:
        if not _LOOKS_LIKE_CODE.search(text, 0, 100_000):
            return None
        text = _FENCE.sub("", text)
        tokens = [token for token in _TOKEN.finditer(text) if token.lastgroup != "comment"]
        if (document := _parse_json(_records_as_json(tokens))) is None:
            arrays = _code_lists(text, tokens, request)
            return _choose(arrays, request) if arrays else None
    try:
        return _choose(dict(_json_lists(document, "", request)), request)
    except RecursionError:
        raise WordListError(f"{request.name} is nested too deeply") from None


def _records_as_json(tokens: list[re.Match[str]]) -> str:
    """Code's array of records, with its bare keys and trailing commas, rewritten as JSON."""
    signs = [token[0] for token in tokens]
    start = next((at for at, pair in enumerate(pairwise(signs)) if pair == ("[", "{")), len(signs))
    parts, depth = [], 0
    for token, after in zip(tokens[start:], [*signs[start + 1 :], ""], strict=False):
        if token.lastgroup == "string":
            parts.append(json.dumps(_unescape(token[0])))
        elif token.lastgroup == "name":
            parts.append(json.dumps(token[0]) if after == ":" else "null")
        elif token[0] != "," or after not in ("]", "}"):
            parts.append(token[0])
        if (depth := depth + (token[0] == "[") - (token[0] == "]")) == 0:
            break
    return "".join(parts)


def _parse_json(text: str) -> Any:
    """A JSON document, or one on each line. Numbers stay as they were written."""
    if not text.lstrip().startswith(("[", "{")):
        return None
    decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).decode
    with suppress(ValueError, RecursionError):
        return decode(text)
    with suppress(ValueError, RecursionError):
        return [decode(line) for line in text.split("\n") if line.strip()]
    return None


def _json_lists(value: Any, name: str, request: Request) -> Iterator[tuple[str, Listing]]:
    """Each collection of words in a document, under the key that leads to it."""
    found = None
    if isinstance(value, list):
        found = _read_array(value, request)
    elif isinstance(value, dict):
        nested = [
            inner
            for key, item in value.items()
            if isinstance(item, list | dict) and not _is_definition(key, value)
            for inner in _json_lists(item, key, request)
        ]
        yield from nested
        if not nested:
            found = _read_mapping(value, request)
    if found and any(map(is_word, found.entries)):
        yield name, found


def _is_definition(key: str, mapping: dict[str, Any]) -> bool:
    """Whether a key is a word that its value describes, and not the name of a list."""
    names_lists = any(name_parts(name) & WORD_NAMES for name in list(mapping)[:10])
    return len(key) > 1 and is_word(key) and len(mapping) > 10 and not names_lists


def _read_array(items: list[Any], request: Request) -> Listing | None:
    unplaced = [0] * len(items)
    if items and all(isinstance(item, dict) for item in items):
        header = list(dict.fromkeys(key for item in items for key in item))
        rows = [[_cell(item.get(key)) for key in header] for item in items]
        return read_rows(list(rows), unplaced, request, header)
    if items and all(isinstance(item, list) for item in items):
        return read_rows([list(map(_cell, item)) for item in items], unplaced, request)
    return Listing(list(map(_cell, items)), unplaced)


def _read_mapping(mapping: dict[str, Any], request: Request) -> Listing:
    """Words with something beside each, or numbers or dates with a word beside each."""
    keys, values = list(mapping), list(map(_cell, mapping.values()))
    if all(map(_DATE.fullmatch, keys)):
        return Listing(values, [0] * len(keys), {"key": keys})
    if all(isinstance(value, dict) for value in mapping.values()):
        fields = dict.fromkeys(field for value in mapping.values() for field in value)
        beside = {field: [_cell(item.get(field)) for item in mapping.values()] for field in fields}
        return Listing(keys, [0] * len(keys), dict(beside))
    return Listing(keys, [0] * len(keys), {"value": values})


def _cell(value: Any) -> str:
    """A string as it is; true, null and the like as something that is no word."""
    return value.strip() if isinstance(value, str) else "" if value is None else "?"


def _code_lists(text: str, tokens: list[re.Match[str]], request: Request) -> dict[str, Listing]:
    """The strings that are items of a bracketed collection, by the name that it is given."""
    items: dict[str, list[tuple[str, int, str]]] = {}
    signs = ["", *(token[0] for token in tokens), "", ""]
    name = declared = ""
    line = counted = depth = 0
    for at, token in enumerate(tokens):
        before, sign, after, value = signs[at : at + 4]
        depth += (sign in "[{(") - (sign in "]})")
        if token.lastgroup == "name" and after in ("=", ":", "[") and not declared:
            name = declared = sign  # in `words: list[str] = ...` the first name counts
        elif sign in ("=", ";") or (sign in "]}" and signs[at - 1] != "["):
            declared = ""
        if token.lastgroup != "string" or before not in ("[", "{", "(", ",") or depth < 1:
            continue
        if after == ":" and value == "[":
            name = sign[1:-1]
        elif after in (",", ":", "=>", "]", "}", "") or (after == ")" and before == ","):
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            is_weighed = at + 2 < len(tokens) and tokens[at + 2].lastgroup == "number"
            items.setdefault(name, []).append((_unescape(sign), line + 1, value * is_weighed))
    if items and depth > 0:
        raise WordListError(f"{request.name} ends inside a list: was it cut off?")
    columns = {name: tuple(zip(*found, strict=True)) for name, found in items.items()}
    return {
        name: Listing(words, lines, {"value": values} if any(values) else {})
        for name, (words, lines, values) in columns.items()
        if any(map(is_word, words))
    }


def _unescape(literal: str) -> str:
    return _ESCAPE.sub(
        lambda escape: escape[3] or chr(int(escape[1] or escape[2], 16)), literal[1:-1]
    ).strip()


def _choose(lists: dict[str, Listing], request: Request) -> Listing:
    """The one list meant, or the union of those that are all parts of one."""
    names = list(lists)
    if not names:
        raise WordListError(f"{request.name} is JSON, but holds no words")
    if len(names) == 1:
        return lists[names[0]]
    if (column := chosen_column(names, request)) is not None:
        return lists[names[column]]
    answers = [name for name in names if name_parts(name) & ANSWER_NAMES]
    words = [name for name in names if name_parts(name) & WORD_NAMES]
    if all(len(name) == 1 or name.isdigit() for name in names):  # by first letter, or by length
        chosen = names
    elif request.answers and len(answers) == 1:
        chosen = answers
    elif len(words) == 1 or (words and not request.answers and not any(map(_is_ban, words))):
        chosen = words
    else:
        chosen = []
    if not chosen or (request.column and chosen != names):
        raise ambiguity(request, "list", names)
    parts = [lists[name] for name in chosen]
    found = parts[0]
    if len(parts) > 1:
        entries = [entry for part in parts for entry in part.entries]
        found = Listing(entries, [line for part in parts for line in part.lines])
    if ignored := [name for name in names if name not in chosen]:
        found.notes.append(f"read {', '.join(chosen)}, not {', '.join(ignored)}")
    return found


def _is_ban(name: str) -> bool:
    return bool(name_parts(name) & {"bad", "banned", "blocked", "excluded", "invalid", "stop"})
