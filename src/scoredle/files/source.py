"""The collections in source code, or in lenient JSON, as the values that JSON would give."""

import re
from dataclasses import dataclass, field
from typing import Any

_START = re.compile(
    r"(?:^|[=:(]\s*)[\w!&<>.\[\] \t]{0,40}[\[{(]\s*(?:[\"'`#]|/[/*]|\{\s*\w+\s*:)", re.M
)
# Each kind of token runs to its end or to the line's, so nothing is scanned twice.
_TOKEN = re.compile(
    r"""(?P<comment>(?://|\#|```|--\ )[^\n]*|/\*.*?(?:\*/|\Z))
      | (?P<text>"(?:[^"\\\n]|\\.)*+"?|(?<![&<])'(?:[^'\\\n]|\\.)*+'?|`[^`\n]*+`?)
      | (?P<number>[-+]?\.?\d[\w.+-]*) | (?P<name>\w+) | (?P<sign>=>|\S|\n)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(['\"\\]))")
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None}
_JOINS = ("+", "concat", "extend", "push")
_DEEPEST = 100


@dataclass(slots=True)
class _Brackets:
    """What has been read inside one pair of brackets, or outside all."""

    items: list[Any] = field(default_factory=list)
    named: dict[str, Any] = field(default_factory=dict)
    last: str = ""  # the latest name, text or number
    key: str | None = None  # what the next value is assigned to
    earlier: str | None = None  # what the last one was
    is_typed: bool = False  # in `words: list[str] = ...` the first name counts
    has_text: bool = False

    def assign(self, sign: str) -> None:
        if self.items[-1:] == [self.last]:
            self.items.pop()
        if self.key is None or not self.is_typed:
            self.key, self.is_typed = self.last, sign == ":"

    def add(self, value: Any) -> None:
        if self.key is None:
            self.items.append(value)
        elif isinstance(value, list) and isinstance(self.named.get(self.key), list):
            self.named[self.key] += value
        else:
            self.named[self.key] = value
        self.earlier, self.key = self.key, None


def parse_source(text: str) -> Any:
    """None if the text is no code. Raises ValueError if it is cut off."""
    if not _START.search(text, 0, 100_000):
        return None
    stack = [top := _Brackets()]
    for token in _TOKEN.finditer(text):
        kind, word, inside = token.lastgroup, token[0], stack[-1]
        if kind == "text":
            word = _ESCAPE.sub(lambda one: one[3] or chr(int(one[1] or one[2], 16)), word[1:-1])
        if kind != "text" and word in _JOINS and inside is top:
            top.key = top.earlier
        elif word == "\n" and kind == "sign":
            inside.is_typed = False
        elif kind in ("text", "number", "name"):
            inside.last, inside.has_text = word, inside.has_text or kind == "text"
            if kind != "name" or word.lower() in _CONSTANTS:
                inside.add(_CONSTANTS[word.lower()] if kind == "name" else word)
        elif word in (":", "=", "=>"):
            inside.assign(word)
        elif word in (",", ";"):
            inside.key = None
        elif word in ("[", "{", "("):
            stack.append(_Brackets())
            if len(stack) > _DEEPEST:
                return None
        elif word in ("]", "}", ")") and inside is not top:
            value = stack.pop().named or inside.items
            if word == ")" and len(inside.items) == 1:  # a call, such as Set([...])
                value = inside.items[0]
            if isinstance(value, list | dict) and (inside.has_text or inside.named):
                stack[-1].add(value)
                stack[-1].has_text = True
    if any(one.has_text and len(one.items) + len(one.named) > 1 for one in stack[1:]):
        raise ValueError("it ends inside a list: was it cut off?")
    lists = {key: value for key, value in top.named.items() if isinstance(value, list | dict)}
    if any(isinstance(value, list) for value in lists.values()):  # settings are no word list
        lists = {key: value for key, value in lists.items() if not _is_settings(value)}
    loose = [item for item in top.items if isinstance(item, list | dict)]
    return lists or (loose[0] if len(loose) == 1 else loose) or None


def _is_settings(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(one, str | bool) for one in value.values())
