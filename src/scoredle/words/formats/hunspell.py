"""Hunspell dictionaries: a count, then `stem/FLAGS` on each line. Affixes are not expanded."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from scoredle.errors import WordListError
from scoredle.files import FilePath
from scoredle.words.decoding import read_bytes
from scoredle.words.formats.listing import Listing

_COUNT = re.compile(r"\s*\d+[ \t]*(?:#[^\n]*)?\n")
_FLAGGED = re.compile(r"^[^\s/]+/\S", re.MULTILINE)
_ENTRY = re.compile(r"([^\s/#][^/\t]*?)(?:/(\S*))?(?:\t.*| +\w\w:.*| +#.*| *)")
_NOT_WORDS = ("FORBIDDENWORD", "NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND")


def read_settings(path: FilePath) -> dict[str, str]:
    """The settings in the .aff file beside a .dic file, if there is one."""
    affixes = b""
    if Path(path).suffix.lower() == ".dic":
        with suppress(WordListError):
            affixes = read_bytes(Path(path).with_suffix(".aff"))
    names = "|".join(("SET", "FLAG", *_NOT_WORDS)).encode()
    found = re.findall(rb"^(?:\xef\xbb\xbf)?(%b)[ \t]+(\S+)" % names, affixes, re.MULTILINE)
    return {name.decode(): value.decode(errors="replace") for name, value in found}


def read_hunspell(text: str, settings: dict[str, str]) -> Listing | None:
    """The stems that are words by themselves, or None if this is another kind of text."""
    count = _COUNT.match(text)
    if not count or not (settings or _FLAGGED.search(text)):
        return None
    unwanted = {settings[name] for name in _NOT_WORDS if name in settings}
    flag_shape = {"long": "..", "num": r"\d+"}.get(settings.get("FLAG", ""), ".")
    stems, lines, fragments = [], [], 0
    for line, content in enumerate(text[count.end() :].split("\n"), count[0].count("\n") + 1):
        if not content or content[0] in " \t#/":  # comments are indented
            continue
        entry = _ENTRY.fullmatch(content)
        if entry and entry[2] and unwanted.intersection(re.findall(flag_shape, entry[2])):
            fragments += 1
        else:
            stems.append(entry[1] if entry else content)
            lines.append(line)
    return Listing(stems, lines, skipped=Counter({"only part of a word": fragments}))
