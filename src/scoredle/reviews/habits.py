"""The kinds of weak guess, and what to do about each."""

from enum import StrEnum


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
    PLACE = "putting a letter in an unlikely place"
    SPLIT = "splitting the words poorly"


SLIPS = Habit.ILLEGAL, Habit.REPEAT, Habit.SLIP  # the player knows better already

ADVICE = {
    Habit.ILLEGAL: "Keep every green in place, and use every yellow again.",
    Habit.REPEAT: "Look over your rows before you press Enter.",
    Habit.SLIP: "Before you press Enter, check your word against the grey keys and each yellow.",
    Habit.UNLIKELY: "When several words fit, play the everyday one, not a plural or past tense.",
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
    Habit.PLACE: "Put each letter where it stands in most of the words that you can think of.",
    Habit.SPLIT: "With a few words left, list them, and play one that tells the rest apart.",
}
