"""Hunspell dictionaries: a count, then `stem/FLAGS` on each line. Affixes are not expanded."""

import io
import re
from pathlib import Path
from typing import Any

from scoredle.errors import WordListError
from scoredle.files import read_bytes
from scoredle.files.tables import Table

MAX_AFFIX_BYTES = 20_000_000

_COUNT = re.compile(r"\s*+\d+[ \t]*(?:#[^\n]*)?\n")
_FLAGGED = re.compile(r"^[^\s/]++/\S", re.MULTILINE)
_REMARK = re.compile(r"\t| \w\w:| #")
# Without the affixes' conditions, which spylls would compile as regular expressions.
_NEEDED = re.compile(
    r"(?m)^(?:[SP]FX|AF|FLAG(?! UTF)|OCONV|NEEDAFFIX|PSEUDOROOT|FORBIDDENWORD|ONLYINCOMPOUND)"
    r"(?:[ \t]+\S+){1,3}"
)


class Affixes:
    """What the .aff file beside a .dic file says about its stems. Without one, all are words."""

    def __init__(self, path: Path) -> None:
        self._rules: Any = None
        self.encoding: str | None = None
        self.exist = path.suffix.lower() == ".dic" and (path := path.with_suffix(".aff")).is_file()
        if not self.exist:
            return
        from spylls.hunspell.readers import read_aff  # slow to load
        from spylls.hunspell.readers.file_reader import BaseReader

        data = read_bytes(path, WordListError, MAX_AFFIX_BYTES)
        try:
            named = re.search(rb"(?m)^\W{0,3}SET[ \t]+(?:microsoft-)?([\w-]+)", data)
            self.encoding = named[1].decode() if named else None
            lines = _NEEDED.findall(data.decode(self.encoding or "utf-8", "surrogateescape"))
            self._rules, self._context = read_aff(BaseReader(io.StringIO("\n".join(lines))))
        except Exception as error:  # spylls has no error of its own
            raise WordListError(f"Cannot read the affixes in {path}: {error!r:.80}") from None
        rules = self._rules
        self._unwanted = {rules.FORBIDDENWORD, rules.ONLYINCOMPOUND}
        # An affix that changes nothing makes a stem that needs one a word as it stands.
        self._empty = {
            affix.flag
            for group in (*rules.SFX.values(), *rules.PFX.values())
            for affix in group
            if affix.add == affix.strip and not affix.flags & {rules.NEEDAFFIX, *self._unwanted}
        }

    def word(self, stem: str, flag_text: str) -> str | None:
        """How a stem is spelled, or None if it is no word by itself."""
        if self._rules is None:
            return stem
        is_unknown = self._rules.AF and flag_text.isdigit() and flag_text not in self._rules.AF
        flags = set(() if is_unknown else self._context.parse_flags(flag_text))
        if flags & self._unwanted or (self._rules.NEEDAFFIX in flags and not flags & self._empty):
            return None
        for inner, outer in self._rules.OCONV.pairs[:100] if self._rules.OCONV else ():
            stem = stem.replace(inner, outer)[:1000]
        return stem


def read_hunspell(text: str, affixes: Affixes) -> Table | None:
    """The stems that are words by themselves, or None if this is another kind of text."""
    count = _COUNT.match(text)
    if not count or not (affixes.exist or _FLAGGED.search(text)):
        return None
    stems, first = text.split("\n"), count[0].count("\n")
    table = Table(stems, range(1, len(stems) + 1))
    for at, line in enumerate(stems):
        stem, _, flags = _REMARK.split(line, maxsplit=1)[0].partition("/")
        is_entry = at >= first and stem[:1] not in " #"  # comments are indented
        word = affixes.word(stem.strip(), flags.strip()) if is_entry else ""
        table.skipped["only part of a word"] += word is None
        stems[at] = word or ""
    return table
