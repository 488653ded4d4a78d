"""A guess with its pattern, and what that says about the answer."""

from collections import Counter
from collections.abc import Iterable
from textwrap import shorten
from typing import NamedTuple

from scoredle.errors import ArgumentError, Fault, PatternError
from scoredle.phrases import listing, quoted
from scoredle.rules.letters import PLAIN, Spelling, letters_of
from scoredle.rules.patterns import BY_BRIGHTNESS, CORRECT, MISPLACED, WRONG

EXAMPLE = "crane=NNYNG"


class Clue(NamedTuple):
    """A guess and the pattern that it showed. As text: `crane=NNYNG`."""

    guess: str
    pattern: str

    def __str__(self) -> str:
        return f"{self.guess}={self.pattern}"


def split_clue(text: str | tuple[str, str]) -> tuple[str, str]:
    """The guess and the pattern of `crane=NNYNG`, or of a pair, as typed."""
    if not isinstance(text, str):
        try:
            guess, pattern = text
        except (TypeError, ValueError):
            raise ArgumentError(f"A clue is a guess and a pattern, not {text!r:.40}") from None
        return guess, pattern
    guess, equals, pattern = text.partition("=")
    if not equals:
        raise PatternError(Fault.NOT_A_CLUE.of(text=quoted(text), clue=EXAMPLE))
    return guess, pattern


def show_clues(clues: Iterable[Clue]) -> str:
    """For a repr, which must stay short."""
    return shorten(" ".join(map(str, clues)) or "start", 100, placeholder=" ...")


def tiles(clue: Clue) -> list[tuple[str, str]]:
    """Each letter of the guess with its colour."""
    return list(zip(letters_of(clue.guess), clue.pattern, strict=True))


def in_words(clue: Clue) -> str:
    """Its colours, as in "all grey" or "S green and U yellow"."""
    lit = (
        f"{listing(letters)} {name}"
        for wanted, name in ((CORRECT, "green"), (MISPLACED, "yellow"))
        if (letters := [letter.upper() for letter, colour in tiles(clue) if colour == wanted])
    )
    return " and ".join(lit) or "all grey"


def lit_counts(clue: Clue) -> Counter[str]:
    """How many copies of each letter the answer has at least."""
    return Counter(letter for letter, colour in tiles(clue) if colour != WRONG)


def why_impossible(clue: Clue, spelling: Spelling = PLAIN) -> str | None:
    """Why no string of letters could show this pattern, or None if one could."""
    open_tiles = [(letter, colour) for letter, colour in tiles(clue) if colour != CORRECT]
    for letter in dict.fromkeys(letter for letter, _ in open_tiles):
        colours = "".join(colour for other, colour in open_tiles if other == letter)
        if WRONG + MISPLACED in colours:
            return f"the first {spelling.capitals(letter)} would be the misplaced one"
        if colours.count(MISPLACED) > len(open_tiles) - len(colours):
            return f"the misplaced {spelling.capitals(letter)} has no other place to go"
    return None


def best_colours(clues: Iterable[Clue]) -> dict[str, str]:
    """The best colour that each letter has shown so far, as on a game's keyboard."""
    shown = [tile for clue in clues for tile in tiles(clue)]
    return dict(sorted(shown, key=lambda tile: BY_BRIGHTNESS.index(tile[1])))
