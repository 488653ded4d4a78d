"""Cells as people write them: numbers (1,234.5, 1.234,5, 1 234, 3.1e-06, 12%) and flags."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

YES = frozenset("true t yes y 1 1.0 1,0 x ✓ ✔ wahr ja vrai oui verdadero sí sim".split())
_FLAGS = YES | set("false f no n 0 0.0 0,0 - falsch nein faux non falso não".split())
_FIGURE = re.compile(r"[-+#(]?[.,]?\d[\d\s.,/:'eE+%)TZ-]*")
_GROUPING = re.compile(r"(?<=\d)[ '’_](?=\d{3})")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")  # thousands, or three decimals
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|\d{{1,3}}(?:[{other}]\d{{2,3}})*[{other}]\d{{3}})(?:[{mark}]\d*)?"
        rf"|[{mark}]\d+)(?:[eE][-+]?\d{{1,3}})?"
    )
    for mark, other in (".,", ",.")
}


def mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(map(bool, map(test, cells))) >= max(len(cells), 1)


def is_figure(cell: str) -> bool:
    """Whether a cell is a number or a date."""
    return _FIGURE.fullmatch(cell) is not None


def is_flags(cells: Sequence[str]) -> bool:
    """Whether the cells say yes or no, but for a stray one among many."""
    strays = sum(cell.lower() not in _FLAGS for cell in cells)
    return bool(cells) and strays <= min(len(cells) // 4, 1)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of a column of numbers, or None if either would do and they differ."""
    texts = [_bare(cell[:101]) for cell in dict.fromkeys(cells)]
    doubtful = [found[1] for text in texts if (found := _EITHER.fullmatch(text))]
    plain = [text for text in texts if not _EITHER.fullmatch(text)]
    for mark, other in (".,", ",."):
        for text in plain:
            if _NUMBER[mark].fullmatch(text) and (
                text.startswith(f"0{mark}") or not _NUMBER[other].fullmatch(text)
            ):
                return mark
    if not doubtful:
        return "."
    # If all numbers have this shape, the choice only scales them all alike.
    is_harmless = len(set(doubtful)) == 1 and not any(map(_NUMBER["."].fullmatch, plain))
    return doubtful[0] if is_harmless else None


def read_number(cell: str, mark: str) -> Decimal | None:
    text = _bare(cell)
    if len(text) > 100 or not _NUMBER[mark].fullmatch(text):
        return None
    number = Decimal(text.replace("," if mark == "." else ".", "").replace(",", "."))
    return number / 100 if cell.rstrip().endswith("%") else number


def _bare(cell: str) -> str:
    return _GROUPING.sub("", cell.strip().removesuffix("%").strip().replace("−", "-"))
