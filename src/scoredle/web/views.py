"""The library's results, in the shapes that the page draws."""

from datetime import date
from itertools import islice
from typing import Any, cast

from scoredle.actions.drills import Practice
from scoredle.actions.games import match_of
from scoredle.actions.player import Player, Settings
from scoredle.actions.reviews import doubt_of
from scoredle.actions.saved_games import SeenGame, can_save, saved_as
from scoredle.errors import (
    ContradictionError,
    ScoredleError,
    StorageError,
    UnknownGameError,
    UpdateError,
)
from scoredle.game.boards import AnyPosition, open_boards
from scoredle.game.corrections import OBSCURE, Correction
from scoredle.game.position import Position
from scoredle.game.record import GameRecord
from scoredle.game.saved import PLAYING, SavedGame, past_puzzle
from scoredle.game.state import NO_LIMIT
from scoredle.game.variants import Variant
from scoredle.hints.hints import Hint, lead, why_lead, with_lead
from scoredle.leagues.records import League, Ledger, poster_of
from scoredle.notices import Notice
from scoredle.phrases import printable
from scoredle.questions import Question
from scoredle.reviews import captions
from scoredle.reviews.answers import calendar_answer
from scoredle.reviews.counts import Review, notices_on, shown_number
from scoredle.reviews.grades import GradedReview
from scoredle.reviews.share_texts import LAYOUTS, grid_text, share_text
from scoredle.rules.clues import Clue, best_colours
from scoredle.rules.patterns import score
from scoredle.sentences import Sentence, Wording
from scoredle.storage.statistics import summarise
from scoredle.training.drills import TITLES, theme_of_lesson
from scoredle.training.game_grades import current_grades
from scoredle.web import models
from scoredle.words.builtin import COMMON_LISTS, DEFAULT_LIST, LIST_NAMES, list_lengths
from scoredle.words.calendar import Calendar, is_stale
from scoredle.words.dictionary import Dictionary
from scoredle.words.familiar import is_rare, wiktionary, written
from scoredle.words.history import HISTORY
from scoredle.words.languages import LANGUAGES
from scoredle.words.priors import COMMON, FLAT
from scoredle.words.puzzle_numbers import FIRST_PUZZLE, puzzle_day

_ACCENTED = [one for one in map(chr, range(0xDF, 0x17F)) if one.islower()]  # in Latin scripts
_MOST_WORDS = 200
_MOST_FIXES = 4
_MOST_UNFINISHED = 200
_PAST_FACTS = "id", "day", "kind", "variant", "words", "length", "status", "guesses"
_WAYS_OUT: dict[str | None, str] = {  # by the setting at fault, where the page has one
    "boards": " Choose the game in Settings.",
    "calendar": " See the calendar in Settings.",
    "length": " For another length, choose the word list English in Settings.",
    "prior": " Choose the likely answers in Settings.",
    "words": " Choose the word list in Settings.",
}
_STATUSES = {UnknownGameError: 404, StorageError: 409, UpdateError: 424}
_SQUARES = str.maketrans("GYN", "🟩🟨⬛")


class _PageWording(Wording):
    """Without the codes that a terminal takes."""

    def format_field(self, value: Any, form: str) -> str:
        if isinstance(value, Clue):
            return value.guess.upper()
        if form == "colours":
            return str(value).translate(_SQUARES)
        return "" if form == "example" else super().format_field(value, form)


def in_plain_words(cause: str | Sentence, setting: str | None = None) -> str:
    """A whole sentence, with the page's way out."""
    text = printable(cause if isinstance(cause, str) else _PageWording().of(cause))
    return f"{text.removesuffix('.')}.{_WAYS_OUT.get(setting, '')}"


def notice(found: Notice) -> models.NoticeState:
    text = in_plain_words(found, found.kind.setting)
    return models.NoticeState(found.kind.name, text, found.kind.setting)


def problem(error: ScoredleError) -> tuple[int, models.Problem]:
    """With its HTTP status."""
    detail, asked = in_plain_words(error.cause, error.setting), None
    if isinstance(question := error.cause, Question):
        detail = f"{detail} {question.prompt}".strip()
        puzzle = cast(int | None, question.values.get("puzzle"))
        asked = models.QuestionState(question.kind.name, [*question.choices.items()], puzzle)
    return _STATUSES.get(type(error), 400), models.Problem(detail, error.setting, asked)


def offer(name: str) -> models.Offer:
    priors = [COMMON] * (name in COMMON_LISTS) + [FLAT.name] + [HISTORY] * (name == DEFAULT_LIST)
    if not (language := LANGUAGES.get(name)):
        return models.Offer(name, [*list_lengths(name)], priors)
    spelled = {letter: language.spelling.normalise(letter) for letter in _ACCENTED}
    changes = {letter: spelled[letter] for letter in spelled if spelled[letter] != letter}
    return models.Offer(name, [*list_lengths(name)], priors, language.title, changes)


def config(default: Position, is_public: bool) -> models.Config:
    own = default.dictionary
    offers = list(map(offer, LIST_NAMES))
    if own.name not in LIST_NAMES:
        offers.insert(0, models.Offer(own.name, [own.length], [own.prior.name]))
    return models.Config(Settings.of(default), offers, own.lexicon.spelling.language, is_public)


def calendar_state(calendar: Calendar) -> models.CalendarState:
    stale = is_stale(calendar)
    return models.CalendarState(known=len(calendar), latest=calendar.latest, stale=stale)


def board(position: Position) -> models.Board:
    start, *later = position.history
    rows = [
        models.BoardRow(**clue._asdict(), valid=after.valid_count, likely=after.likely_count)
        for clue, after in zip(position.clues, later, strict=True)
    ]
    return models.Board(
        valid=start.valid_count,
        likely=start.likely_count,
        rows=rows,
        won=position.won,
        keys=best_colours(position.clues),
    )


def game_state(
    player: Player, saved: SavedGame, move: models.TypedGuess | None = None
) -> models.GameState:
    game, caught_up = match_of(player, saved), False
    position, dictionary = game.position, game.position.dictionary
    if move and move.turn is not None:
        caught_up = saved.guesses[move.turn : move.turn + 1] != (
            dictionary.lexicon.spelling.normalise(move.word),
        )
    return models.GameState(
        id=saved.id,
        day=saved.day,
        kind=saved.kind,
        puzzle=past_puzzle(saved),
        settings=Settings.of(position, saved.variant),
        max_guesses=None if game.max_guesses == NO_LIMIT else game.max_guesses,
        keyboard=dictionary.lexicon.keyboard,
        boards=list(map(board, position.boards)),
        won=game.won,
        over=game.over,
        answers=list(saved.answers) if game.over else None,
        caught_up=caught_up,
        unfinished=sum(other.id != saved.id for other in player.archive.unfinished()),
    )


def review_state(
    player: Player,
    counted: Review,
    high_contrast: bool,
    as_of: date | None,
    saved: SavedGame | None = None,
) -> models.ReviewState:
    saved = saved or saved_as(player, counted)
    day = None if counted.puzzle is None else puzzle_day(counted.puzzle)
    listed = calendar_answer(counted.position.dictionary, day, player.calendar)
    tiles = "high-contrast" if high_contrast else "normal"
    with_grade = {layout: share_text(counted, layout, tiles=tiles) for layout in LAYOUTS}
    bare = {layout: grid_text(counted, layout, tiles) for layout in LAYOUTS}
    again = models.ReviewRequest(
        settings=Settings.of(counted.position),
        guesses=[clue.guess if counted.answer else str(clue) for clue in counted.position.clues],
        answer=counted.answer,
        paste=None if counted.has_words else bare["plain"],
        puzzle=counted.puzzle,
        max_guesses=counted.max_guesses,
        as_of=(as_of or player.today) if counted.prior == HISTORY else None,
        is_settled=True,
        doubt=doubt_of(counted),
    )
    return models.ReviewState(
        review=counted,
        remarks=list(map(notice, notices_on(counted))),
        is_answer_listed=listed is not None and listed == counted.answer,
        seen=SeenGame(saved.id, saved.guesses) if saved else None,
        can_save=can_save(counted),
        shares=bare,
        graded_shares=with_grade,
        game=again,
        on_past_answers=captions.on_past_answers(counted),
        wiktionary=wiktionary(counted.position.dictionary),
        spellings=_spellings(counted),
        number=shown_number(counted),
        captions=_captions(counted) if isinstance(counted, GradedReview) else None,
    )


def _spellings(counted: Review) -> dict[str, str]:
    """Of the words that may get a link to their meaning, and are written otherwise."""
    if not (words := counted.position.dictionary).lexicon.language:
        return {}
    named = {counted.answer, *counted.position.history[:2][-1].candidates}
    if isinstance(counted, GradedReview):
        named |= _named_words(counted)
    return {word: written(words, word) for word in named if word and written(words, word) != word}


def _named_words(graded: GradedReview) -> set[str | None]:
    named = {word for turn in graded.turns for word in (turn.guess, turn.better, *turn.evidence)}
    return named.union(graded.line or ())


def _captions(graded: GradedReview) -> models.Captions:
    line, words = graded.line or (), graded.position.dictionary
    return models.Captions(
        labels=[captions.label(graded, row) for row in range(len(graded.turns))],
        moral=captions.moral(graded),
        skill=captions.skill(graded),
        crowd_share=captions.crowd_share(graded),
        on_luck=captions.on_luck(graded),
        on_opener=captions.on_opener(graded),
        on_line=captions.on_line(graded),
        line=[(guess, score(guess, graded.answer or "")) for guess in line],
        uncommon=sorted(word for word in _named_words(graded) if word and is_rare(words, word)),
        theme=theme_of_lesson(graded),
    )


def practice(found: Practice, words: Dictionary) -> models.PracticeState:
    drills = [
        models.DrillState(one, board(position := one.position), _likeliest(position))
        for one in found.drills
    ]
    themes = {str(theme): title for theme, title in TITLES.items()}
    return models.PracticeState(
        drills, found.done, found.level, found.outlook, themes, words.lexicon.keyboard
    )


def share_state(share: GameRecord) -> models.ShareState:
    words = [word.lower() for word in share.guesses] or [""] * len(share.patterns)
    rows = list(zip(words, share.patterns, strict=True))
    return models.ShareState(
        rows=rows, puzzle=share.puzzle, hard=share.mode == "hard", max_guesses=share.max_guesses
    )


def history(player: Player, variant: str, most: int) -> models.PastGames:
    def past(game: SavedGame) -> models.PastGame:
        answers = () if game.status == PLAYING else game.answers
        facts = {name: getattr(game, name) for name in _PAST_FACTS}
        opens = player.has(player.settings_for(game))
        scores = (grade.skill, grade.luck_score) if (grade := grades.get(game.id)) else None
        puzzle = past_puzzle(game)
        return models.PastGame(**facts, answers=answers, opens=opens, puzzle=puzzle, scores=scores)

    archive = player.archive
    finished = archive.finished(Variant.named(variant).name)
    grades = current_grades(finished, archive.grades())
    deleted = archive.last_deleted(since=player.today)
    return models.PastGames(
        statistics=summarise(finished, grades, player.today),
        games=list(map(past, finished[::-1][:most])),
        unfinished=list(map(past, archive.unfinished()[:_MOST_UNFINISHED])),
        variants=archive.variants(),
        deleted=past(deleted.game) if deleted else None,
    )


def league(found: League, group: Ledger) -> models.LeagueState:
    from scoredle.leagues import reports  # slow to load

    return models.LeagueState(
        group=group,
        scores=reports.week_table(found),
        monday=(found.post_week - FIRST_PUZZLE).days if found.post_week else None,
        conflicts=[(one, reports.conflict_text(one)) for one in found.conflicts],
        lookalikes=list(found.lookalikes),
        retired=list(found.retired),
        poster=poster_of(found),
        post=found.post,
        week=found.post_week,
        weeks=[one.first for one in found.weeks[::-1]],
        verdict=found.verdict,
        players=list(found.players),
        remarks=list(map(reports.remark_on, found.players)),
        legend=reports.EDGE,
        insights=reports.insights(found),
        tables=reports.tables(found),
        report=reports.html_report(found),
    )


def advice(
    position: AnyPosition, hint: Hint | None, fixes: list[Correction[AnyPosition]]
) -> models.Advice:
    prior = position.dictionary.prior
    first, listed = (lead(hint), with_lead(hint)) if hint else (None, [])
    return models.Advice(
        conflict=conflict(ScoredleError(OBSCURE), fixes) if fixes else None,
        boards=list(map(board, position.boards)),
        probabilities=list(map(_likeliest, position.boards)),
        suggestions=cast(Any, sorted(listed, key=lambda one: one != first)),
        lead=cast(Any, first),
        why=why_lead(hint, position.dictionary) if hint else None,
        widened=any(one.widened for one in open_boards(position)),
        won=position.won,
        over=position.over,
        prior_note=prior.note if prior.weights and prior.name != COMMON else None,
    )


def conflict(error: ScoredleError, fixes: list[Correction[AnyPosition]]) -> models.Conflict:
    rows = list(error.rows) if isinstance(error, ContradictionError) else []
    offers = [
        models.Fix(board=fix.board, row=fix.row, tile=fix.tile, colour=fix.colour)
        for fix in fixes[:_MOST_FIXES]
    ]
    rows = rows or sorted({offer.row for offer in offers})
    return models.Conflict(in_plain_words(error.cause), rows, offers)


def _likeliest(position: Position) -> dict[str, float]:
    return dict(islice(position.probabilities.items(), _MOST_WORDS))
