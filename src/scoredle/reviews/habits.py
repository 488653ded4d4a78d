"""The habits behind weak guesses. One is named only if the better word is free of it."""

from collections.abc import Sequence
from enum import StrEnum

from scoredle.game.position import Position, groups_after, word_sets
from scoredle.phrases import listing
from scoredle.reviews.situations import (
    VOWELS,
    family_of,
    grey_letters,
    has_double,
    is_repeat,
    keeps_lit_letters,
    shape_of,
    untried,
    why_ruled_out,
)
from scoredle.rules.clues import best_colours
from scoredle.rules.letters import letters_of
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import CORRECT, WRONG

SHOWN_RISK = 0.01  # up to here a guess may still be called good
NOTABLE_RISK = 0.001  # a smaller share of the games means nothing to a player
FEW = 12  # likely words, which a player can list. With more, they must think in letters.

_RARE = 0.1  # of the likely words have such a letter, at most


class Habit(StrEnum):
    ILLEGAL = "breaking the mode's rules"
    REPEAT = "repeating a word"
    SLIP = "overlooking a clue"
    UNLIKELY = "guessing unlikely answers"
    PROBE = "probing when guessing was better"
    GAMBLE = "gambling on one of a family"
    TRAP = "leaving a family too large"
    GREENS = "replaying greens instead of probing"
    YELLOWS = "chasing yellows instead of probing"
    KNOWN = "spending letters already known"
    DOUBLE = "doubling a letter too soon"
    OPENER = "opening with a weak word"
    RARE = "testing rare letters"
    VOWELS = "testing vowels when consonants were needed"
    COMMON = "leaving out a common letter"
    SPLIT = "splitting the words poorly"


SLIPS = Habit.ILLEGAL, Habit.REPEAT, Habit.SLIP  # the player knows better already

ADVICE = {
    Habit.ILLEGAL: "Keep every green in place, and use every yellow again.",
    Habit.REPEAT: "Look over your rows before you press Enter.",
    Habit.SLIP: "Before you press Enter, check your word against the grey keys and each yellow.",
    Habit.UNLIKELY: "Play a word that an editor would choose: an everyday one, in its base form.",
    Habit.PROBE: "With only a few words left, play one that could be the answer.",
    Habit.GAMBLE: "When many words differ in one place, test several of their letters at once.",
    Habit.TRAP: "Before you lock in greens, count the words that would share them.",
    Habit.GREENS: "A green tells nothing twice. While several words fit, try new letters there.",
    Habit.YELLOWS: "While many words fit, leave your yellows for a row and try five new letters.",
    Habit.KNOWN: "Drop grey letters, and move each yellow to a new place.",
    Habit.DOUBLE: "While many words are left, play different letters.",
    Habit.OPENER: "Open with common letters, as in {opener}.",
    Habit.RARE: "Think of a few words that fit, and test the letters that they have.",
    Habit.VOWELS: "Once you have found a vowel, spend your tiles on consonants.",
    Habit.COMMON: "Try the commonest letters that are still untried before any others.",
    Habit.SPLIT: "With a few words left, list them, and play one that tells the rest apart.",
}


def habit_of_no_win(position: Position, guess: str) -> Habit:
    """Why a guess had less chance to be the answer than a likely word."""
    if is_repeat(position, guess):
        return Habit.REPEAT
    if not why_ruled_out(position, guess):
        return Habit.UNLIKELY
    # A word that keeps the lit letters was meant to fit, and so was any word on the last row.
    is_try = keeps_lit_letters(position, guess) or position.guesses_left == 1
    return Habit.SLIP if is_try or grey_letters(position, guess) else Habit.PROBE


def habit_of_split(
    position: Position, guess: str, better: str, group: Sequence[str], is_risky: bool
) -> tuple[Habit, str]:
    """Why a guess leaves a group together, and what it does wrong, if that is worth a clause."""
    if is_repeat(position, guess):
        return Habit.REPEAT, "had been played already"
    is_free = position.mode is Mode.NORMAL
    is_try = keeps_lit_letters(position, guess)
    is_few, fault = len(position.candidates) <= FEW, why_ruled_out(position, guess)
    if fault and is_few and is_try and is_free and not why_ruled_out(position, better):
        return Habit.SLIP, f"could not be the answer: {fault}"
    if (family := family_of(position, guess)) and better not in family:
        return Habit.GAMBLE, ""
    others = groups_after(position, better).values()
    if is_risky and _is_trap(position, group) and not any(_is_trap(position, o) for o in others):
        return Habit.TRAP, ""
    colours = best_colours(position.clues)
    kept = [x for x in dict.fromkeys(letters_of(guess)) if colours.get(x, WRONG) != WRONG]
    dropped = [letter for letter in kept if letter not in letters_of(better)]
    tries_more = len(untried(position, better)) > len(untried(position, guess))
    if is_try and dropped and tries_more and not keeps_lit_letters(position, better):
        habit = Habit.GREENS if CORRECT in map(colours.get, dropped) else Habit.YELLOWS
        return habit, "keeps every letter that you had found"
    return (Habit.SPLIT, "") if is_few else _habit_of_letters(position, guess, better)


def _is_trap(position: Position, group: Sequence[str]) -> bool:
    """Whether it is a family with more words than there are rows after this one."""
    most_open = position.dictionary.length // 2
    return len(group) >= position.guesses_left and shape_of(group).count("?") <= most_open


def _habit_of_letters(position: Position, guess: str, better: str) -> tuple[Habit, str]:
    new, others = untried(position, guess), untried(position, better)
    if (greys := grey_letters(position, guess)) and not grey_letters(position, better):
        return Habit.KNOWN, f"plays the grey {_names(position, greys)} again"
    doubled = [letter for letter in new if letters_of(guess).count(letter) > 1]
    if doubled and not has_double(better):
        return Habit.DOUBLE, f"tests {_names(position, doubled)} more than once"
    shares = {letter: _share_with(position, letter) for letter in (*new, *others)}
    rare = [letter for letter in new if shares[letter] < _RARE]
    if rare and all(shares[letter] >= _RARE for letter in others):
        return Habit.RARE, f"tests {_names(position, rare)}, which few likely words have"
    colours = best_colours(position.clues)
    enough = 1 if any(colours.get(vowel, WRONG) != WRONG for vowel in VOWELS) else 2
    vowels = [letter for letter in new if letter in VOWELS]
    if len(vowels) > enough >= len(VOWELS.intersection(others)):
        return Habit.VOWELS, f"tests {len(vowels)} new vowels"
    most_telling = min(shares, key=lambda letter: abs(shares[letter] - 0.5), default=None)
    return (Habit.COMMON if most_telling and most_telling not in new else Habit.SPLIT), ""


def _share_with(position: Position, letter: str) -> float:
    """The share of the likely words that have a letter."""
    words = word_sets(position).candidates
    lacking = words & position.dictionary.lexicon.index.not_contains[letter]
    return 1 - lacking.bit_count() / words.bit_count()


def _names(position: Position, letters: Sequence[str]) -> str:
    return listing(map(position.dictionary.capitals, letters))
