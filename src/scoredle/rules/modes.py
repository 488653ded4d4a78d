"""Which guesses each mode allows, and why it refuses the others."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from scoredle.errors import ScoredleError
from scoredle.phrases import listing, ordinal, quoted
from scoredle.rules.clues import Clue, lit_counts, tiles
from scoredle.rules.letters import PLAIN, Spelling, letters_of
from scoredle.rules.patterns import CORRECT, WRONG

_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five"}


class Mode(StrEnum):
    """`normal`: any word. `hard`: greens stay and lit letters return. `strict`: fit every clue."""

    NORMAL = "normal"
    HARD = "hard"
    STRICT = "strict"


def read_mode(name: str) -> Mode:
    try:
        return Mode(name)
    except ValueError:
        raise ScoredleError(f"Unknown mode {quoted(name)}: choose {listing(Mode, 'or')}") from None


def why_illegal(
    guess: str, clues: Sequence[Clue], mode: Mode, spelling: Spelling = PLAIN
) -> str | None:
    """The first rule of `mode` that `guess` breaks after `clues`, or None if it is legal."""
    letters = letters_of(guess)
    faults = (
        fault for rule in _RULES[mode] for clue in clues for fault in rule(letters, clue, spelling)
    )
    return next(faults, None)


def _moved_greens(letters: Sequence[str], clue: Clue, spelling: Spelling) -> Iterator[str]:
    for place, (letter, colour) in enumerate(tiles(clue)):
        if colour == CORRECT and letters[place] != letter:
            yield f"{ordinal(place + 1)} letter must be {spelling.capitals(letter)}"


def _missing_letters(letters: Sequence[str], clue: Clue, spelling: Spelling) -> Iterator[str]:
    for letter, lit in lit_counts(clue).items():
        if letters.count(letter) < lit:
            shown = spelling.capitals(letter)
            yield f"Guess must contain {shown if lit == 1 else _copies(lit, shown)}"


def _surplus_letters(letters: Sequence[str], clue: Clue, spelling: Spelling) -> Iterator[str]:
    lit = lit_counts(clue)
    for letter, colour in tiles(clue):
        if colour == WRONG and letters.count(letter) > lit[letter]:
            if lit[letter]:
                yield f"Guess must contain only {_copies(lit[letter], spelling.capitals(letter))}"
            else:
                yield f"Guess must not contain {spelling.capitals(letter)}"


def _ruled_out_places(letters: Sequence[str], clue: Clue, spelling: Spelling) -> Iterator[str]:
    for place, (letter, colour) in enumerate(tiles(clue)):
        if colour != CORRECT and letters[place] == letter:
            yield f"{ordinal(place + 1)} letter must not be {spelling.capitals(letter)}"


def _copies(count: int, letter: str) -> str:
    return f"{_NUMBERS.get(count, count)} {letter}{'s' if count > 1 else ''}"


_RULES = {
    Mode.NORMAL: (),
    Mode.HARD: (_moved_greens, _missing_letters),
    Mode.STRICT: (_moved_greens, _missing_letters, _surplus_letters, _ruled_out_places),
}
