"""What an action must ask before it goes on.

The action raises the question, and is run again with the reply. The page draws the choices, a
terminal asks for one, and a script is told of the setting that answers it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from scoredle.errors import ScoredleError
from scoredle.sentences import Sentence, Template

Replies = Mapping[str, str]  # the key of the choice, by the name of the question's kind

CANCEL = "cancel"
UNKNOWN = "unknown"  # the reply of a script that may go on with a notice


class Doubt(Template):
    """A kind of question: its cause, the setting that answers it, what is asked, and the labels."""

    def __init__(
        self, cause: str, setting: str, prompt: str, labels: dict[str, str] | None = None
    ) -> None:
        super().__init__(cause, setting)
        self.prompt, self.labels = prompt, labels or {}

    BEGUN_EARLIER = (
        "You began this game {when}",
        "date",
        "Move it?",
        {"move": "Move it to {day}", "keep": "Keep it on {given}"},
    )
    OTHER_DAYS_ANSWER = (
        "This was {whose}",
        "date",
        "Move it?",
        {"move": "Move it to {day}", "keep": "Keep it on {given}"},
    )
    SPOILER = (
        "This review would show today's answer",
        "spoil",
        "Go on only if you have finished today's puzzle.",
        {"move": "It is yesterday's game", "show": "Show today's answer"},
    )
    LAST_GUESS = (
        "You used every guess",
        "answer",
        "Was {word} the answer?",
        {"won": "Yes, I won", "lost": "No, I lost"},
    )
    NOT_WON = "{notice}", "date", "", {"save": "Save it as a loss", CANCEL: "Cancel"}
    OTHER_ANSWER = "{notice}", "date", "", {"save": "Save it as a {result}", CANCEL: "Cancel"}
    UNLISTED_ANSWER = "{notice}", "answer", "", {"save": "Save it as typed", CANCEL: "Cancel"}
    DAY_TAKEN = (
        "Another game is saved for that day",
        "overwrite",
        "Replace it with this one?",
        {"replace": "Replace that game", CANCEL: "Cancel"},
    )
    LOG_MODE = (
        "This log names no mode, but its games keep to hard mode's rules",
        "mode",
        "Which mode were they played in?",
        {"hard": "Hard mode", "normal": "Normal mode"},
    )
    LOG_PLAYER = "This log has the games of {names:and}: choose a player", "player", ""
    PLAYER_COLUMN = (
        "It is unclear which column has the players: it may be {columns:or}",
        "player_column",
        "Which has them?",
    )
    SCORE_COLUMN = (
        "It is unclear which column has the scores: it may be {columns:or}",
        "score_column",
        "Which has the number of guesses?",
    )
    DAY_COLUMN = (
        "It is unclear which column has the days: it may be {columns:or}",
        "day_column",
        "Which has the puzzle's date or number?",
    )
    STRANGERS = (
        "Most players in these messages are not in {group} yet: {names}",
        "yes",
        "Are they of this group?",
        {"add": "Yes, add them", "new": "Start a new group", CANCEL: "Cancel"},
    )
    GROUP_EXISTS = (
        "You have a group named {group} already",
        "group",
        "Add these messages to it?",
        {"add": "Add them to {group}", CANCEL: "Choose another name"},
    )
    UNDO_ALL = (
        "The first {games:game} of {group} can only be taken back all at once",
        "yes",
        "Take them all out?",
        {"undo": "Take them all out", CANCEL: "Cancel"},
    )


@dataclass(frozen=True)
class Question(Sentence):
    """`choices` has the label of each, by its key."""

    kind: Doubt
    choices: Mapping[str, str]

    @property
    def prompt(self) -> str:
        return self.kind.prompt.format(**self.values)


class QuestionError(ScoredleError):
    """An action needs a reply, and has changed nothing."""

    cause: Question


def ask(replies: Replies, kind: Doubt, **values: object) -> str:
    """The key of the choice that the player has made. Raises QuestionError if there is none yet."""
    if (reply := replies.get(kind.name, CANCEL)) in kind.labels and reply != CANCEL:
        return reply
    choices = {key: label.format(**values) for key, label in kind.labels.items()}
    raise QuestionError(Question(kind, values, choices))


def replies_of(flags: Mapping[Doubt, str | None]) -> dict[str, str]:
    return {doubt.name: reply for doubt, reply in flags.items() if reply}


def column_replies(
    player: str | None, score: str | None, day: str | None
) -> dict[Doubt, str | None]:
    return {Doubt.PLAYER_COLUMN: player, Doubt.SCORE_COLUMN: score, Doubt.DAY_COLUMN: day}
