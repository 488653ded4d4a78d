"""What the page sends and receives. Nothing in a request ever names a file."""

from datetime import date
from typing import Annotated, Any

from pydantic import BaseModel, Field

from scoredle.bots.suggestions import BoardsSuggestion, ValuedSuggestion
from scoredle.game.boards import MAX_BOARDS
from scoredle.game.catalogue import Offer
from scoredle.game.variants import CLASSIC
from scoredle.rules.letters import MAX_LENGTH, MIN_LENGTH, USUAL_LENGTH
from scoredle.rules.modes import Mode
from scoredle.shares.reading import MAX_ROWS
from scoredle.storage.records import SavedGame
from scoredle.storage.statistics import Statistics
from scoredle.words.builtin import DEFAULT_LIST

Text = Annotated[str, Field(max_length=300)]
Patterns = Annotated[str, Field(max_length=MAX_BOARDS * (MAX_LENGTH + 1))]


class Problem(BaseModel):
    detail: str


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


class CalendarState(BaseModel):
    known: int
    latest: date | None
    stale: bool


class NewGame(BaseModel):
    settings: Settings = Settings()
    daily: bool = False


class Move(BaseModel):
    word: Text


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


class ReviewRequest(BaseModel):
    settings: Settings = Settings()
    guesses: list[Text] = Field(default=[], max_length=MAX_ROWS)
    answer: Text | None = None
    paste: str | None = None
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
    game: ReviewRequest


class AssistRequest(BaseModel):
    settings: Settings = Settings()
    clues: list[tuple[Text, Patterns]] = Field(default=[], max_length=MAX_ROWS)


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


class History(BaseModel):
    """`games` are the latest finished ones, the newest first."""

    statistics: Statistics
    games: list[SavedGame]
    variants: list[str]
