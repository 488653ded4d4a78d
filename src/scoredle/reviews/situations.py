"""What a player can see in a position: untried letters, doubles, families and ruled-out words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from scoredle.game.position import Position
from scoredle.phrases import ordinal
from scoredle.rules.clues import best_colours, lit_counts, tiles
from scoredle.rules.letters import letters_of
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import CORRECT, WRONG

VOWELS = frozenset("aeiou")

_FAMILY = 3  # words, at least


def untried(position: Position, word: str) -> list[str]:
    """A word's letters that no row has had, once each."""
    tried = best_colours(position.clues)
    return [letter for letter in dict.fromkeys(letters_of(word)) if letter not in tried]


def has_double(word: str) -> bool:
    return len(set(letters := letters_of(word))) < len(letters)


def are_mostly_doubles(position: Position) -> bool:
    return 2 * sum(map(has_double, words := position.candidates)) >= len(words)


def family_of(position: Position, member: str | None = None) -> list[str]:
    """Likely words that differ in only one place, if at least half of them do."""
    families = defaultdict(list)
    for word in position.candidates if position.clues else ():
        letters = letters_of(word)
        for place in range(len(letters)):
            families[place, *letters[:place], *letters[place + 1 :]].append(word)
    own = (words for words in families.values() if member is None or member in words)
    largest: list[str] = max(own, key=len, default=[])
    return largest if len(largest) >= max(_FAMILY, len(position.candidates) / 2) else []


def shape_of(words: Iterable[str]) -> Sequence[str]:
    """The letters that some words share, as in ?atch."""
    columns = zip(*map(letters_of, words), strict=True)
    return [column[0] if len(set(column)) == 1 else "?" for column in columns]


def keeps_lit_letters(position: Position, word: str) -> bool:
    """Whether hard mode would allow it."""
    return why_illegal(word, position.clues, Mode.HARD) is None


def is_repeat(position: Position, word: str) -> bool:
    return any(clue.guess == word for clue in position.clues)


def grey_letters(position: Position, word: str) -> list[str]:
    colours = best_colours(position.clues)
    return [letter for letter in dict.fromkeys(letters_of(word)) if colours.get(letter) == WRONG]


def why_ruled_out(position: Position, word: str) -> str | None:
    """The first clue that a word goes against, as a fact and not as a rule."""
    letters, capitals = letters_of(word), position.dictionary.capitals
    for row, clue in enumerate(position.clues, 1):
        lit = lit_counts(clue)
        for place, (letter, colour) in enumerate(tiles(clue)):
            name, copies, spot = capitals(letter), letters.count(letter), ordinal(place + 1)
            if colour == WRONG and copies > lit[letter]:
                fewer = "no further" if lit[letter] else "no"
                return f"row {row} had shown that the word has {fewer} {name}"
            if (colour == CORRECT) != (letters[place] == letter):
                negation = "" if colour == CORRECT else " not"
                return f"row {row} had shown that the {spot} letter is{negation} {name}"
            if copies < lit[letter]:
                more = "another " if copies else ""
                return f"row {row} had shown that the word has {more}{name}"
    return None
