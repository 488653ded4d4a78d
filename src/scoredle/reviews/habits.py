"""The kinds of weak guess, and what to do about each."""

from enum import StrEnum


class Habit(StrEnum):
    ILLEGAL = "breaking the mode's rules"
    REPEAT = "repeating a word"
    UNLIKELY = "guessing unlikely answers"
    PROBE = "probing when guessing was better"
    GAMBLE = "gambling on one of a family"
    TRAP = "leaving a family too large"
    KNOWN = "spending letters already known"
    DOUBLE = "doubling a letter too soon"
    OPENER = "opening with a weak word"
    RARE = "testing rare letters"
    SPLIT = "splitting the words poorly"


ADVICE = {
    Habit.ILLEGAL: "Keep every green in place, and use every yellow again.",
    Habit.REPEAT: "Look over your rows before you press Enter.",
    Habit.UNLIKELY: "When several words fit, play the everyday one, not a plural or past tense.",
    Habit.PROBE: "With only a few words left, play one that could be the answer.",
    Habit.GAMBLE: "When many words differ in one place, test several of their letters at once.",
    Habit.TRAP: "Before you lock in greens, count the words that would share them.",
    Habit.KNOWN: "Drop grey letters, and move each yellow to a new place.",
    Habit.DOUBLE: "While many words are left, play different letters.",
    Habit.OPENER: "Open with five common letters, as in SLATE, LEAST or TRACE.",
    Habit.RARE: "Think of a few words that fit, and test the letters that they have.",
    Habit.SPLIT: "Before you play, ask which words the colours could not tell apart.",
}
