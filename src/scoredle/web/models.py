"""What the page sends and receives. Nothing in a request ever names a file."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated

from annotated_types import Ge, Le, MaxLen

from scoredle.actions.player import Settings
from scoredle.actions.saved_games import SeenGame
from scoredle.bots.suggestions import BoardsSuggestion, ValuedSuggestion
from scoredle.game.boards import MAX_BOARDS
from scoredle.importers.shares import MAX_ROWS
from scoredle.leagues.records import LeagueTable, Ledger, Lookalike, Poster, ScoreConflict, Standing
from scoredle.reviews.boards import BoardsReview
from scoredle.reviews.captions import Moral
from scoredle.reviews.counts import Review
from scoredle.reviews.grades import GradedReview
from scoredle.rules.letters import MAX_LENGTH
from scoredle.rules.modes import Mode
from scoredle.storage.statistics import Statistics
from scoredle.training.drills import Drill, Theme

Text = Annotated[str, MaxLen(300)]
Patterns = Annotated[str, MaxLen(MAX_BOARDS * (MAX_LENGTH + 1))]
GameId = Annotated[str, MaxLen(64)]
Count = Annotated[int, Ge(1)]


@dataclass(frozen=True)
class QuestionState:
    """`choices` has the key and the label of each. `puzzle` is that to which a game would move."""

    kind: str
    choices: list[tuple[str, str]]
    puzzle: int | None


@dataclass(frozen=True)
class Problem:
    """With a `question`, the call is to be made again with a reply."""

    detail: str
    setting: str | None = None
    question: QuestionState | None = None


@dataclass(frozen=True)
class NoticeState:
    kind: str
    text: str
    setting: str | None


@dataclass(frozen=True)
class Offer:
    name: str
    lengths: list[int]
    priors: list[str]
    language: str | None = None  # its name in English, unless it is English or unknown
    spelling: dict[str, str] = field(default_factory=dict)  # of the letters that have no key


@dataclass(frozen=True)
class Config:
    defaults: Settings
    lists: list[Offer]
    language: str | None
    is_public: bool


@dataclass(frozen=True)
class CalendarState:
    known: int
    latest: date | None
    stale: bool


@dataclass(frozen=True)
class NewGame:
    settings: Settings = Settings()
    daily: bool = False
    seed: int | None = None
    puzzle: int | None = None


@dataclass(frozen=True)
class TypedGuess:
    """`turn` counts the guesses that the player has seen, and `mode` is what they were shown."""

    word: Text
    turn: Annotated[int, Ge(0)] | None = None
    mode: Mode | None = None


@dataclass(frozen=True)
class BoardRow:
    guess: str
    pattern: str
    valid: int
    likely: int


@dataclass(frozen=True)
class Board:
    """The counts are those at the start."""

    valid: int
    likely: int
    rows: list[BoardRow]
    won: bool
    keys: dict[str, str]


@dataclass(frozen=True)
class GameState:
    """`answers` is null until the game is over, and `max_guesses` against the adversary."""

    id: str
    day: date
    kind: str
    puzzle: int | None  # of the NYT, for a past puzzle
    settings: Settings
    max_guesses: int | None
    keyboard: list[list[str]]
    boards: list[Board]
    won: bool
    over: bool
    answers: list[str] | None
    caught_up: bool  # the game had gone on elsewhere, so the move was not played
    unfinished: int  # other games


@dataclass(frozen=True)
class Nudges:
    nudges: list[str]


@dataclass(frozen=True)
class ReviewRequest:
    settings: Settings = Settings()
    guesses: Annotated[list[Text], MaxLen(MAX_ROWS)] = field(default_factory=list)
    answer: Text | None = None
    clues: Annotated[list[tuple[Text, Text]], MaxLen(MAX_ROWS)] = field(default_factory=list)
    paste: str | None = None
    as_of: date | None = None  # the day of the first review, whose prior it keeps
    puzzle: int | None = None
    max_guesses: Count | None = None
    high_contrast: bool = False
    begun: date | None = None  # the day on which "today" or "yesterday" was chosen
    is_settled: bool = False  # the questions about its day have been answered
    doubt: Text | None = None  # the notice that its answer was only inferred


@dataclass(frozen=True)
class SavedReviewRequest:
    settings: Settings | None = None
    graded: bool = True
    high_contrast: bool = False
    doubt: Text | None = None


@dataclass(frozen=True)
class ExploreRequest:
    game: ReviewRequest
    row: int
    guess: Text | None = None


@dataclass(frozen=True)
class Captions:
    """What the page shows of a graded review, beside its figures."""

    labels: list[str]
    moral: Moral
    skill: str
    crowd_share: int | None
    on_luck: str | None
    on_opener: str | None
    on_line: str | None
    line: list[tuple[str, str]]
    uncommon: list[str]  # of the words that the review names
    theme: Theme | None  # to practise, if a row was weak


@dataclass(frozen=True)
class ReviewState:
    """`game` asks for the same review again. `seen` is the saved game, if it is one."""

    review: GradedReview | Review
    remarks: list[NoticeState]
    is_answer_listed: bool  # in the calendar, for the game's day
    seen: SeenGame | None
    can_save: bool
    shares: dict[str, str]
    graded_shares: dict[str, str]
    game: ReviewRequest
    on_past_answers: str | None
    wiktionary: str
    spellings: dict[str, str]
    number: int | None  # the puzzle's, if it is shown
    captions: Captions | None


@dataclass(frozen=True)
class BoardsState:
    review: BoardsReview
    game: ReviewRequest


@dataclass(frozen=True)
class AssistRequest:
    settings: Settings = Settings()
    clues: Annotated[list[tuple[Text, Patterns]], MaxLen(MAX_ROWS)] = field(default_factory=list)
    next: Text | None = None  # a word that has no colours yet


@dataclass(frozen=True)
class Fix:
    board: int
    row: int
    tile: int
    colour: str


@dataclass(frozen=True)
class Conflict:
    """No word fits the rows, or no likely one."""

    message: str
    rows: list[int]
    fixes: list[Fix]


@dataclass(frozen=True)
class Advice:
    """If no word fits, only `conflict` is filled in."""

    conflict: Conflict | None = None
    boards: list[Board] = field(default_factory=list)
    probabilities: list[dict[str, float]] = field(default_factory=list)
    suggestions: list[ValuedSuggestion | BoardsSuggestion] = field(default_factory=list)
    lead: ValuedSuggestion | BoardsSuggestion | None = None
    why: str | None = None
    widened: bool = False
    won: bool = False
    over: bool = False
    prior_note: str | None = None


@dataclass(frozen=True)
class PracticeRequest:
    settings: Settings = Settings()
    count: int | None = None
    theme: Text | None = None
    opener: Text | None = None


@dataclass(frozen=True)
class DrillState:
    drill: Drill
    board: Board
    likely: dict[str, float]


@dataclass(frozen=True)
class PracticeState:
    drills: list[DrillState]
    done: int
    level: int
    outlook: str
    themes: dict[str, str]  # with their titles
    keyboard: list[list[str]]


@dataclass(frozen=True)
class DrillTry:
    drill: Drill
    guess: Text = ""
    gives_up: bool = False


@dataclass(frozen=True)
class CoachRequest:
    settings: Settings = Settings()
    most: Annotated[int, Ge(0), Le(10)] = 0  # games to grade first


@dataclass(frozen=True)
class ShareRequest:
    text: Annotated[str, MaxLen(100_000)]
    settings: Settings = Settings()


@dataclass(frozen=True)
class ShareState:
    rows: list[tuple[str, str]]
    puzzle: int | None
    hard: bool
    max_guesses: int | None


@dataclass(frozen=True)
class PictureState:
    """With a `problem`, the rows have ? for what could not be read."""

    rows: tuple[tuple[str, str], ...]
    problem: str | None = None
    marked: tuple[int, ...] = ()


@dataclass(frozen=True)
class SaveRequest:
    game: ReviewRequest
    replaces: SeenGame | None = None


@dataclass(frozen=True)
class Saved:
    id: str
    doubt: str | None = None


@dataclass(frozen=True)
class Joined:
    added: int


@dataclass(frozen=True)
class LeagueState:
    """`weeks` has the first day of each, the latest first. `monday` is the puzzle of `week`."""

    group: Ledger
    scores: LeagueTable | None
    monday: int | None
    conflicts: list[tuple[ScoreConflict, str]]
    lookalikes: list[Lookalike]
    retired: list[str]
    poster: Poster | None
    post: str
    week: date | None
    weeks: list[date]
    verdict: str
    players: list[Standing]
    remarks: list[str]  # on each player's edge
    legend: str
    insights: list[str]
    tables: list[LeagueTable]
    report: str


@dataclass(frozen=True)
class GroupList:
    names: list[str]


@dataclass(frozen=True)
class Skipped:
    skipped: dict[str, int]


@dataclass(frozen=True)
class GroupName:
    name: str


@dataclass(frozen=True)
class Link:
    url: str
    code: str  # a picture of it, as a data address
    minutes: int


@dataclass(frozen=True)
class DeviceRequest:
    name: Annotated[str, MaxLen(40)] = ""
    code: Text = ""


@dataclass(frozen=True)
class Device:
    """`id` is the hash of its token."""

    id: str
    name: str
    linked: date | None
    is_this: bool


@dataclass(frozen=True)
class DeviceList:
    devices: list[Device]


@dataclass(frozen=True)
class PastGame:
    """`opens`: its word list is loaded. An unfinished game shows no answers."""

    id: str
    day: date
    kind: str
    variant: str
    words: str
    length: int
    status: str
    scores: tuple[int, int] | None  # skill and luck
    guesses: tuple[str, ...]
    answers: tuple[str, ...]
    opens: bool
    puzzle: int | None  # of the NYT, for a past puzzle


@dataclass(frozen=True)
class PastGames:
    """`games` are the latest finished ones, the newest first."""

    statistics: Statistics
    games: list[PastGame]
    unfinished: list[PastGame]
    variants: list[str]
    deleted: PastGame | None  # today, so that it can be brought back
