"""Where the letters of an alphabet sit on a keyboard."""

from collections.abc import Sequence

QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_LAYOUTS = (
    QWERTY,
    ("йцукенгшщзхъ", "фывапролджэё", "ячсмитьбю"),
    ("ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
)
_ROW_LENGTH = 12


def keyboard_rows(alphabet: Sequence[str]) -> list[list[str]]:
    """The alphabet's letters in their usual layout, and those without a key in rows below."""
    letters = set(alphabet)
    layout = max(_LAYOUTS, key=lambda rows: len(letters.intersection("".join(rows))))
    rows = [[key for key in row if key in letters] for row in layout]
    others = [letter for letter in alphabet if not any(letter in row for row in rows)]
    rows += (others[start : start + _ROW_LENGTH] for start in range(0, len(others), _ROW_LENGTH))
    return [row for row in rows if row]
