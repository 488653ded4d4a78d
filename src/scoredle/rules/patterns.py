"""The colours of a guess. A pattern is text: G correct, Y misplaced, N wrong."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from enum import StrEnum
from itertools import islice
from numbers import Integral
from string import ascii_lowercase
from typing import SupportsIndex

from scoredle.errors import PatternError, expect
from scoredle.phrases import plural, quoted
from scoredle.rules.letters import PLAIN, letters_of, word_length


class LetterStatus(StrEnum):
    """What one tile says. Each value is the tile's sign in a pattern."""

    CORRECT = "G"
    MISPLACED = "Y"
    WRONG = "N"


CORRECT, MISPLACED, WRONG = (status.value for status in LetterStatus)
BY_BRIGHTNESS = (WRONG, MISPLACED, CORRECT)

EMOJI_TILES = {
    **dict.fromkeys("🟩🟧🟢🟠💚🧡", CORRECT),
    **dict.fromkeys("🟨🟦🟡🔵💛💙", MISPLACED),
    **dict.fromkeys("⬛⬜⚫⚪🖤🤍◼◻◾◽🔲🔳", WRONG),
}
TILE_SIGNS = {
    **dict.fromkeys("Gg2", CORRECT),
    **dict.fromkeys("Yy1", MISPLACED),
    **dict.fromkeys("NnBbXx0_.-", WRONG),
    **EMOJI_TILES,
}
_NAMES = {
    **dict.fromkeys(["green", "correct"], CORRECT),
    **dict.fromkeys(["yellow", "present"], MISPLACED),
    **dict.fromkeys(["grey", "gray", "black", "absent"], WRONG),
}
PatternLike = str | SupportsIndex | Iterable[object]
VARIATION_SELECTORS = "\ufe0e\ufe0f"


def score(guess: str, answer: str) -> str:
    """The pattern that `guess` shows against `answer`, both normalised and of one length.

    Greens come first. Then, left to right, a letter is misplaced while the answer has an
    unmatched copy of it.
    """
    pairs = list(zip(letters_of(guess), letters_of(answer), strict=True))
    unmatched = [hidden for played, hidden in pairs if played != hidden]
    pattern = ""
    for played, hidden in pairs:
        if played == hidden:
            pattern += CORRECT
        elif played in unmatched:
            unmatched.remove(played)
            pattern += MISPLACED
        else:
            pattern += WRONG
    return pattern


def pattern(guess: str, answer: str) -> str:
    """The colours of a guess against an answer, as text such as "GYNNN"."""
    hidden = PLAIN.read_word(expect(answer, str, "answer"))
    return score(PLAIN.read_word(expect(guess, str, "guess"), word_length(hidden)), hidden)


def as_text(pattern: PatternLike, length: int) -> str:
    """A pattern that is a number in base 3, or has a colour for each tile, as it might be typed."""
    if isinstance(pattern, str):
        return pattern
    if isinstance(pattern, Integral) and not isinstance(pattern, bool):
        if not 0 <= (code := int(pattern)) < 3**length:
            raise PatternError(f"A pattern's code runs from 0 to {3**length - 1:,}, not {code:,}")
        return "".join(BY_BRIGHTNESS[code // 3**place % 3] for place in reversed(range(length)))
    if isinstance(pattern, Set | Mapping | bytes) or not isinstance(pattern, Iterable):
        return expect(pattern, str, "pattern", ": give a text, a code or a sequence of colours")
    signs = [_NAMES.get(str(colour).lower(), str(colour)) for colour in islice(pattern, length + 1)]
    if odd := [sign for sign in signs if sign.rstrip(VARIATION_SELECTORS) not in TILE_SIGNS]:
        raise PatternError(f"{quoted(odd[0])} is not a colour: use G, Y and N, or 2, 1 and 0")
    return "".join(signs)


def partition(guess: str, answers: Iterable[str]) -> dict[str, list[str]]:
    """The groups into which `guess` splits `answers`, by pattern."""
    # Answers that differ only in letters that the guess lacks are scored once.
    blanks = {ord(letter): "_" for letter in ascii_lowercase if letter not in guess}
    groups, patterns = defaultdict(list), dict[str, str]()
    for answer in answers:
        if (blanked := answer.translate(blanks)) not in patterns:
            patterns[blanked] = score(guess, answer)
        groups[patterns[blanked]].append(answer)
    return dict(groups)


def is_win(pattern: str) -> bool:
    """Whether no tile is left to turn green, on one board or on several."""
    return WRONG not in pattern and MISPLACED not in pattern


def read_pattern(text: str, length: int) -> str:
    """A typed pattern in G, Y and N. Raises PatternError unless it is `length` known signs."""
    if len(text) == length and not text.strip("GYN"):
        return text
    signs = [sign for sign in text if not sign.isspace() and sign not in VARIATION_SELECTORS]
    for sign in signs:
        if sign not in TILE_SIGNS:
            raise PatternError(
                f"{quoted(sign)} in {quoted(text)} is not a colour: "
                "use G for correct, Y for misplaced and N for wrong"
            )
    if len(signs) != length:
        raise PatternError(
            f"The pattern {quoted(text)} has {plural(len(signs), 'tile')}, but words have {length}"
        )
    return "".join(TILE_SIGNS[sign] for sign in signs)
