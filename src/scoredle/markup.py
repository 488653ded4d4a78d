"""Tiles and tables as HTML, for notebooks and cheat sheets. All text is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

_MOST_ROWS, _LONGEST_CELL = 30, 120
_STYLE = """<style>
.scoredle .tiles > * { display: inline-block; width: 1.6em; margin: 1px; background: #6b7076;
  color: #fff; font-weight: 700; line-height: 1.6; text-align: center; }
.scoredle .tiles { white-space: nowrap; }
.scoredle .tiles > .G { background: #37793f; }
.scoredle .tiles > .Y { background: #d9b43a; color: #111; }
</style>"""


def tiles_html(word: str, pattern: str) -> str:
    """Without a word, the tiles are blank. Several boards' patterns have commas between them."""
    import regex  # a browser's Python lacks it, and needs no tiles

    letters = regex.findall(r"\X", word) or ["\xa0"] * len(pattern)
    rows = (zip(letters, shown, strict=False) for shown in pattern.split(","))
    cells = ("".join(f"<span class={sign}>{escape(x)}</span>" for x, sign in row) for row in rows)
    return " ".join(f"<span class=tiles>{row}</span>" for row in cells)


def notebook_html(title: str, parts: Iterable[str]) -> str:
    return f"<div class=scoredle>{_STYLE}<b>{escape(title)}</b>{''.join(parts)}</div>"


def table_html(rows: Sequence[Mapping[str, object]]) -> str:
    """The columns that are short and not empty. A guess with its pattern becomes tiles."""
    shown = rows[:_MOST_ROWS]
    has_tiles = "pattern" in rows[0]
    names = [
        name
        for name in rows[0]
        if any(row[name] is not None for row in shown) and not (has_tiles and name == "guess")
        if all(len(_text(row[name])) <= _LONGEST_CELL for row in shown)
    ]

    def cell(row: Mapping[str, object], name: str) -> str:
        if name == "pattern":
            return tiles_html(str(row["guess"] or "").upper(), str(row["pattern"]))
        return escape(_text(row[name]))

    lines = ["".join(f"<th>{escape(name)}</th>" for name in names)]
    lines += ("".join(f"<td>{cell(row, name)}</td>" for name in names) for row in shown)
    more = f"<p>and {len(rows) - len(shown):,} more</p>" * (len(rows) > len(shown))
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>{more}"


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(str, value[:_LONGEST_CELL]))
    return f"{value:.4f}" if isinstance(value, float) else "" if value is None else str(value)
