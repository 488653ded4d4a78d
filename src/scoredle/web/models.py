"""What the page sends and receives. Nothing in a request ever names a file."""

from datetime import date
from typing import Annotated, Any

from pydantic import BaseModel, Field

from scoredle.bots.suggestions import BoardsSuggestion, ValuedSuggestion
from scoredle.game.boards import MAX_BOARDS
from scoredle.game.catalogue import Offer
from scoredle.game.variants import CLASSIC
from scoredle.importers.shares import MAX_ROWS
from scoredle.rules.letters import MAX_LENGTH, MIN_LENGTH, USUAL_LENGTH
from scoredle.rules.modes import Mode
from scoredle.storage.statistics import Statistics
from scoredle.words.builtin import DEFAULT_LIST

Text = Annotated[str, Field(max_length=300)]
Patterns = Annotated[str, Field(max_length=MAX_BOARDS * (MAX_LENGTH + 1))]


class Problem(BaseModel):
    detail: str
    setting: str | None = None


class Settings(BaseModel):
    words: Text = DEFAULT_LIST
    length: int = Field(default=USUAL_LENGTH, ge=MIN_LENGTH, le=MAX_LENGTH)
    mode: Mode = Mode.NORMAL
    prior: Text = "flat"
    variant: Text = CLASSIC


class Config(BaseModel):
    defaults: Settings
    lists: list[Offer]
    language: str | None
    is_public: bool
    warning: str | None


class CalendarState(BaseModel):
    known: int
    latest: date | None
    stale: bool


class NewGame(BaseModel):
    settings: Settings = Settings()
    daily: bool = False


class Move(BaseModel):
    """`turn` counts the guesses that the player has seen, and `mode` is what they were shown."""

    word: Text
    turn: int | None = Field(default=None, ge=0)
    mode: Mode | None = None


class Row(BaseModel):
    guess: str
    pattern: str
    valid: int
    likely: int


class Board(BaseModel):
    """The counts are those at the start."""

    valid: int
    likely: int
    rows: list[Row]
    won: bool
    keys: dict[str, str]


class GameState(BaseModel):
    """`answers` is null until the game is over, and `max_guesses` against the adversary."""

    id: str
    day: date
    kind: str
    settings: Settings
    max_guesses: int | None
    keyboard: list[list[str]]
    boards: list[Board]
    won: bool
    over: bool
    answers: list[str] | None
    caught_up: bool  # the game had gone on elsewhere, so the move was not played
    unfinished: int  # other games
    warning: str | None


class ReviewRequest(BaseModel):
    settings: Settings = Settings()
    guesses: list[Text] = Field(default=[], max_length=MAX_ROWS)
    answer: Text | None = None
    clues: list[tuple[Text, Text]] = Field(default=[], max_length=MAX_ROWS)
    paste: str | None = None
    as_of: date | None = None  # the day of the first review, whose prior it keeps
    puzzle: int | None = None
    max_guesses: int | None = Field(default=None, ge=1)
    high_contrast: bool = False


class ExploreRequest(BaseModel):
    game: ReviewRequest
    row: int
    guess: Text | None = None


class ReviewState(BaseModel):
    """`game` asks for the same review again."""

    review: dict[str, Any]  # as the command prints it
    shares: dict[str, str]
    graded_shares: dict[str, str]
    bot: list[tuple[str, str]]
    game: ReviewRequest


class AssistRequest(BaseModel):
    settings: Settings = Settings()
    clues: list[tuple[Text, Patterns]] = Field(default=[], max_length=MAX_ROWS)
    next: Text | None = None  # a word that has no colours yet


class Fix(BaseModel):
    board: int
    row: int
    tile: int
    colour: str


class Conflict(BaseModel):
    message: str
    rows: list[int]
    fixes: list[Fix]


class Advice(BaseModel):
    """With a `conflict`, nothing else is filled in."""

    conflict: Conflict | None = None
    boards: list[Board] = []
    probabilities: list[dict[str, float]] = []
    suggestions: list[ValuedSuggestion | BoardsSuggestion] = []
    lead: ValuedSuggestion | BoardsSuggestion | None = None
    widened: bool = False
    won: bool = False
    over: bool = False
    prior_note: str | None = None


class CoachRequest(BaseModel):
    settings: Settings = Settings()
    most: int = Field(default=0, ge=0, le=10)  # games to grade first


class ShareRequest(BaseModel):
    settings: Settings = Settings()
    text: str = Field(max_length=100_000)


class ShareState(BaseModel):
    rows: list[tuple[str, str]]
    puzzle: int | None
    hard: bool
    max_guesses: int | None


class PictureState(BaseModel):
    """With a `problem`, the rows have ? for what could not be read."""

    rows: tuple[tuple[str, str], ...]
    problem: str | None = None
    marked: tuple[int, ...] = ()


class SaveRequest(BaseModel):
    game: ReviewRequest
    overwrite: bool = False
    replaces: Text | None = None


class Saved(BaseModel):
    id: str


class Imported(BaseModel):
    added: int
    known: int
    notes: list[str]


class LeagueState(BaseModel):
    league: dict[str, Any]  # as the command prints it
    legend: str
    insights: list[str]
    tables: dict[str, list[list[str]]]
    text: str
    report: str


class Link(BaseModel):
    url: str
    code: str  # a picture of it, as a data address
    minutes: int


class JoinRequest(BaseModel):
    code: Text


class PastGame(BaseModel):
    """`opens`: its word list is loaded. An unfinished game shows no answers."""

    id: str
    day: date
    kind: str
    variant: str
    words: str
    length: int
    status: str
    loss: float | None
    rows: int
    answers: tuple[str, ...]
    opens: bool


class History(BaseModel):
    """`games` are the latest finished ones, the newest first."""

    statistics: Statistics
    games: list[PastGame]
    unfinished: list[PastGame]
    variants: list[str]
