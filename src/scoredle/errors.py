"""Everything that Scoredle refuses. Each message is one line, fit to show to a player."""

import reprlib
from typing import TypeVar

from scoredle.phrases import printable
from scoredle.sentences import Sentence, Template

Expected = TypeVar("Expected")


class Fault(Template):
    """The errors that a front end words in its own way, or keeps from strangers."""

    NOT_A_CLUE = "{text} is not a clue: write guess=pattern{clue:example}"
    IMPOSSIBLE_CLUE = "{clue} is impossible: {reason}"
    NO_WORD_FITS = "No word fits {rows:and}{together}: check the colours"
    ROW = "row {row} ({clue})"
    ON_BOARD = "Board {board}: {cause}"
    OTHER_COLOURS = (
        "Row {row} does not match: {guess} shows {shown:colours} against {answer}, "
        "not {given:colours}. Check that word"
    )
    NO_WORD_SHOWS = "Row {row} does not match: no word shows {given:colours} against {answer}"
    NEEDS_COLOURS = (
        "This game of today's puzzle is not finished, so give each row's colours{clue:example}. "
        "If you won it, check the date or name the answer",
        "answer",
    )
    NO_USABLE_ROW = "Cannot import {file}: no row is usable; {place}: {cause}"

    GAMES_UNREACHABLE = "Cannot use {path}: {cause}", "home"
    GAMES_DAMAGED = "{path} is damaged ({cause}) and was left alone: restore it or move it away"
    GAMES_TOO_NEW = "{path} was saved by a newer Scoredle: upgrade to use it"


class ScoredleError(Exception):
    """Bad input of any kind.

    The message gives the cause. `setting` names the argument at fault, if one is, so that each
    front end can point to its own flag or field.
    """

    def __init__(self, cause: str | Sentence = "", *, setting: str | None = None) -> None:
        super().__init__(printable(str(cause)))
        self.cause = cause
        self.kind = cause.kind if isinstance(cause, Sentence) else None
        self.setting = setting or (self.kind.setting if self.kind else None)


class ArgumentError(ScoredleError, TypeError):
    """An argument of the wrong type."""


class WordError(ScoredleError):
    """A guess or an answer of the wrong length, not made of letters, or not in the dictionary."""


class IllegalGuessError(ScoredleError):
    """A word that hard or strict mode does not allow now."""


class GameOverError(ScoredleError):
    """A move after the win or after the last guess."""


class PatternError(ScoredleError):
    """A malformed pattern, or one that no answer could give."""


class ContradictionError(ScoredleError):
    """Clues that no dictionary word fits. `rows` are those at odds, counted from 1."""

    def __init__(self, cause: str | Sentence, rows: tuple[int, ...] = ()) -> None:
        super().__init__(cause)
        self.rows = rows


class WordListError(ScoredleError):
    """A word list that is missing, empty or unreadable."""


class TooLargeError(ScoredleError):
    """A task that is past a limit of size or memory."""


class TreeFileError(ScoredleError):
    """A strategy file that cannot be written, or read as a tree at all."""


class ShareError(ScoredleError):
    """A pasted text that is not one Wordle share, or that disagrees with the words given."""


class ChatError(ScoredleError):
    """A file that is not the export of a chat, or that is damaged."""


class ImageError(ScoredleError):
    """A picture without a board, or with `rows` that cannot be read, counted from 1.

    `seen` has each row that was found, as letters and colours, with ? for what is hidden.
    """

    def __init__(
        self, message: str, rows: tuple[int, ...] = (), setting: str | None = None
    ) -> None:
        super().__init__(message, setting=setting)
        self.rows = rows
        self.seen: tuple[tuple[str, str], ...] = ()


class StorageError(ScoredleError):
    """Saved games, an export, the calendar or a checkpoint that cannot be read or written."""


class UpdateError(ScoredleError):
    """A puzzle service that is out of reach, or whose reply cannot be used."""


class UnknownGameError(ScoredleError):
    """A game or a group that is not among the saved ones."""


class ClusterError(ScoredleError):
    """A Dask cluster that is missing, out of reach, or has another version of Scoredle."""


def expect(value: object, kind: type[Expected], name: str, advice: str = "") -> Expected:
    """`value`, if the argument `name` is of its `kind`."""
    if not isinstance(value, kind):
        raise ArgumentError(
            f"`{name}` must be of type {kind.__name__}, not {reprlib.repr(value)}{advice}",
            setting=name,
        )
    return value
