"""The page's calls: each turns a request into actions, and their results into a reply.

They know no web framework, and are private to the page.
"""

import io
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from enum import Enum
from typing import Any, BinaryIO, NamedTuple, TypeVar

from scoredle.actions import drills, games, groups, reviews, saved_games
from scoredle.actions.coach import coach_player
from scoredle.actions.player import Player, Settings
from scoredle.errors import ContradictionError, ImageError, PatternError
from scoredle.game.boards import AnyPosition
from scoredle.game.record import GameRecord, typed_rows
from scoredle.game.variants import CLASSIC, Variant
from scoredle.hints.checks import Check
from scoredle.leagues.amendments import Amendments
from scoredle.leagues.season import LeagueDays
from scoredle.notices import Notice
from scoredle.phrases import printable
from scoredle.results import plain
from scoredle.reviews.counts import Review
from scoredle.reviews.explorations import Exploration
from scoredle.reviews.grids import share_on
from scoredle.rules.clues import Clue
from scoredle.training.coach import Coaching
from scoredle.web import models, views
from scoredle.words.dictionary import played_word

Function = TypeVar("Function", bound=Callable[..., Any])

_LEAGUE_SECONDS, _LEAGUE_BYTES = 10, 100_000_000
_COACH_SECONDS = 2  # after which no further game is begun, so that others get their turn


class Use(Enum):
    """The kinds of work that a server queues, and that a public one rations."""

    REQUEST = "requests"
    SEARCH = "searches"
    COACHING = "coaching"
    UPLOAD = "uploads"
    IMPORT = "imports"
    LINK = "links for devices"
    NEW_PLAYER = "new players"


class Call(NamedTuple):
    """A call without a `use` is quick. A parameter of type bytes is the request's body."""

    method: str
    path: str
    function: Callable[..., Any]
    use: Use | Callable[..., Use | None] | None


CALLS: list[Call] = []


def as_reply(result: Any, notices: Iterable[Notice]) -> Any:
    """A file's text stays as it is, and anything else becomes an object with its `notices`."""
    if isinstance(result, str):
        return result
    return plain(result) | {"notices": plain(list(map(views.notice, notices)))}


def _call(
    route: str, use: Use | Callable[..., Use | None] | None = None
) -> Callable[[Function], Function]:
    def add(function: Function) -> Function:
        method, path = route.split()
        CALLS.append(Call(method, path, function, use))
        return function

    return add


@_call("GET /config")
def config(player: Player) -> models.Config:
    player.archive.unfinished()  # so that a file that fails is noticed at once
    return views.config(player.default, player.archive.is_visitor)


@_call("GET /words")
def word_list(player: Player, words: models.Text) -> models.Offer:
    """On the site, this makes a browser fetch and keep the list."""
    return views.offer(player.words(Settings(words)).name)


@_call("GET /calendar")
def calendar(player: Player) -> models.CalendarState:
    return views.calendar_state(player.calendar)


@_call("POST /games")
def new_game(player: Player, wish: models.NewGame) -> models.GameState:
    start, variant = player.start(wish.settings), Variant.named(wish.settings.variant)
    begun = games.begin(player, start, variant, None, wish.seed, wish.daily, wish.puzzle)
    return views.game_state(player, begun)


@_call("GET /games/{game_id}")
def saved_game(player: Player, game_id: models.GameId) -> models.GameState:
    return views.game_state(player, player.archive.load(game_id))


@_call("POST /games/{game_id}/guesses")
def guess(player: Player, game_id: models.GameId, move: models.TypedGuess) -> models.GameState:
    saved = games.play(player, player.archive.load(game_id), move.word, move.turn, move.mode)
    return views.game_state(player, saved, move)


@_call("POST /games/{game_id}/nudges", Use.SEARCH)
def nudges(player: Player, game_id: models.GameId) -> models.Nudges:
    game = games.match_of(player, player.archive.load(game_id))
    return models.Nudges(games.nudge(player, game))


@_call("POST /games/{game_id}/check", Use.SEARCH)
def check(player: Player, game_id: models.GameId, move: models.TypedGuess) -> Check:
    game = games.match_of(player, player.archive.load(game_id))
    return games.check_guess(player, game, move.word)


@_call("POST /assist/nudges", Use.SEARCH)
def assist_nudges(player: Player, wish: models.AssistRequest) -> models.Nudges:
    return models.Nudges(games.nudge(player, _start(player, wish).with_clues(wish.clues)))


@_call("POST /assist/check", Use.SEARCH)
def assist_check(player: Player, wish: models.AssistRequest) -> Check:
    position = _start(player, wish).with_clues(wish.clues)
    return games.check_guess(player, position, wish.next or "")


@_call("POST /assist", Use.SEARCH)
def assist(player: Player, wish: models.AssistRequest) -> models.Advice:
    start = _start(player, wish)
    fixes = games.repair(player, start, wish.clues)
    try:
        position = start.with_clues(wish.clues)
    except (ContradictionError, PatternError) as error:
        return models.Advice(views.conflict(error, fixes))
    if wish.next is not None:
        played_word(start.dictionary, wish.next)
    games.note_unlisted(position, wish.next or "")
    is_due = not position.over and wish.next is None
    hint = games.advise(player, position) if is_due else None
    return views.advice(position, hint, fixes)


@_call("POST /counts")
def counts(player: Player, game: models.ReviewRequest) -> models.ReviewState:
    return views.review_state(player, _count(player, game), game.high_contrast, game.as_of)


@_call("POST /boards")
def count_boards(player: Player, game: models.ReviewRequest) -> models.BoardsState:
    counted = reviews.count_boards(player, game.settings, game.guesses, game.answer or "")
    again = models.ReviewRequest(game.settings, game.guesses, counted.answer)
    return models.BoardsState(counted, again)


@_call("POST /review", Use.SEARCH)
def review(player: Player, game: models.ReviewRequest) -> models.ReviewState:
    graded = reviews.grade(player, _count(player, game))
    return views.review_state(player, graded, game.high_contrast, game.as_of)


@_call("POST /games/{game_id}/review", lambda wish, **_: Use.SEARCH if wish.graded else None)
def review_saved(
    player: Player, game_id: models.GameId, wish: models.SavedReviewRequest
) -> models.ReviewState:
    saved = player.archive.load(game_id)
    counted = reviews.with_doubt(reviews.count_saved(player, saved, wish.settings), wish.doubt)
    result = reviews.grade(player, counted, saved) if wish.graded else counted
    return views.review_state(player, result, wish.high_contrast, saved.day, saved)


@_call("POST /explore", Use.SEARCH)
def explore(player: Player, wish: models.ExploreRequest) -> Exploration:
    return reviews.explore_row(player, _count(player, wish.game), wish.row, wish.guess)


@_call("POST /share", Use.SEARCH)
def share(player: Player, wish: models.ShareRequest) -> models.ShareState:
    return views.share_state(share_on(player.words(wish.settings), wish.text))


@_call("POST /picture", Use.UPLOAD)
def picture(player: Player, words: models.Text, length: int, content: bytes) -> models.PictureState:
    try:
        return models.PictureState(reviews.read_picture(player, Settings(words, length), content))
    except ImageError as error:
        if not error.seen:
            raise
        return models.PictureState(error.seen, str(error), error.rows)


@_call("GET /history")
def history(
    player: Player, variant: models.Text = CLASSIC, most: models.Count = 10
) -> models.PastGames:
    return views.history(player, variant, most)


@_call("POST /saved")
def save(player: Player, wish: models.SaveRequest) -> models.Saved:
    saved = saved_games.save(player, counted := _count(player, wish.game), wish.replaces)
    return models.Saved(saved.id, reviews.doubt_of(counted))


@_call("DELETE /games/{game_id}")
def delete(
    player: Player, game_id: models.GameId, guesses: str | None = None, restores: bool = False
) -> models.Saved:
    """`guesses` are the game's as the player saw it, with spaces between them."""
    game = game_id if guesses is None else saved_games.SeenGame(game_id, tuple(guesses.split()))
    return models.Saved(saved_games.delete(player, game, restores).id)


@_call("POST /games/{game_id}/undeletion")
def undo_delete(player: Player, game_id: models.GameId) -> models.Saved:
    return models.Saved(saved_games.undo_delete(player, game_id).id)


@_call("POST /coach", lambda wish: Use.COACHING if wish.most else Use.SEARCH)
def coach(player: Player, wish: models.CoachRequest) -> Coaching:
    player = replace(player, limits=player.limits.lasting(_COACH_SECONDS))
    return coach_player(player, wish.settings, most=wish.most)


@_call("POST /drills", Use.SEARCH)
def find_drills(player: Player, wish: models.PracticeRequest) -> models.PracticeState:
    found = drills.find_drills(player, wish.settings, wish.count, wish.theme, wish.opener)
    return views.practice(found, player.words(wish.settings))


@_call("POST /drills/tries", Use.SEARCH)
def try_drill(player: Player, wish: models.DrillTry) -> drills.Graded:
    return drills.try_drill(player, wish.drill, wish.guess, wish.gives_up)


@_call("POST /drills/nudges", Use.SEARCH)
def drill_nudges(player: Player, wish: models.DrillTry) -> models.Nudges:
    return models.Nudges(drills.nudge_drill(player, wish.drill))


@_call("GET /export")
def export(player: Player) -> str:
    from scoredle.storage.exchange import export_text

    return export_text(player.archive)


@_call("POST /import", Use.IMPORT)
def import_file(
    player: Player,
    content: bytes,
    name: models.Text = "",
    overwrite: bool = False,
) -> saved_games.Imported:
    return saved_games.import_games(player, _upload(name, content), overwrite, keeps_words=True)


@_call("GET /groups")
def group_list(player: Player) -> models.GroupList:
    return models.GroupList(groups.group_names(player))


@_call("POST /groups/results", Use.IMPORT)
def add_to_group(
    player: Player,
    content: bytes,
    group: models.Text,
    name: models.Text = "",
    is_new: bool | None = None,
) -> models.Skipped:
    added = groups.add_to_group(player, group, [_upload(name, content)], _LEAGUE_BYTES, is_new)
    return models.Skipped(added)


@_call("GET /groups/league", Use.SEARCH)
def league(player: Player, group: models.Text, week: date | None = None) -> models.LeagueState:
    player = replace(player, limits=player.limits.lasting(_LEAGUE_SECONDS))
    return views.league(*groups.rank_group(player, group, LeagueDays(post=week)))


@_call("POST /groups/amendments", Use.SEARCH)
def amend_group(player: Player, group: models.Text, wish: Amendments) -> models.GroupName:
    return models.GroupName(groups.amend_group(player, group, wish))


@_call("DELETE /groups")
def delete_group(player: Player, group: models.Text) -> models.GroupList:
    groups.delete_group(player, group)
    return group_list(player)


def _start(player: Player, wish: models.AssistRequest) -> AnyPosition:
    """Assist is for a fixed answer, even where Play is set to the adversary."""
    boards = Variant.named(wish.settings.variant).boards
    return player.start(replace(wish.settings, variant=Variant(boards).name))


def _count(player: Player, game: models.ReviewRequest) -> Review:
    rules = game.settings.mode, game.max_guesses or player.default.max_guesses
    rows = typed_rows(game.guesses, game.settings.length)
    typed = GameRecord(rows, game.answer, game.puzzle, *(rules if game.paste is None else ()))
    seen = [Clue(*clue) for clue in game.clues]
    counted = reviews.count(
        player,
        game.settings,
        typed,
        game.paste,
        seen,
        as_of=game.as_of,
        begun=game.begun,
        is_settled=game.is_settled,
    )
    return reviews.with_doubt(counted, game.doubt)


def _upload(name: str, content: bytes) -> BinaryIO:
    """A file that the page sent. It is read in memory, and never kept."""
    file = io.BytesIO(content)
    file.name = printable(name) or "the file"
    return file
