"""Where the letters of an alphabet sit on a keyboard."""

from collections.abc import Sequence

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_ROW_LENGTH = 12


def keyboard_rows(alphabet: Sequence[str]) -> list[list[str]]:
    """QWERTY if the alphabet has Latin letters, then the other letters in rows of their own."""
    keys = "".join(_QWERTY)
    rows = [list(row) for row in _QWERTY] if set(keys) & set(alphabet) else []
    others = [letter for letter in alphabet if letter not in set(keys)]
    starts = range(0, len(others), _ROW_LENGTH)
    return rows + [others[start : start + _ROW_LENGTH] for start in starts]
