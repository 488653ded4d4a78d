"""Reviewing a game, whichever way the player gives it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import BinaryIO, cast

from scoredle.actions.player import Player, Settings
from scoredle.actions.saved_games import note_grade
from scoredle.errors import ScoredleError, ShareError, WordError
from scoredle.files import FilePath
from scoredle.game.boards import AnyPosition
from scoredle.game.record import GameRecord
from scoredle.game.saved import PLAYING, SavedGame, was_played_on
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.game.variants import CLASSIC, Variant
from scoredle.notices import Kind, notice
from scoredle.phrases import day_name
from scoredle.questions import UNKNOWN, Doubt, ask
from scoredle.reviews.answers import calendar_answer, day_of_answer
from scoredle.reviews.boards import BoardsReview, count_game
from scoredle.reviews.counts import (
    Review,
    notices_on,
    review_record,
    review_saved,
    with_notice,
    with_past_answers,
)
from scoredle.reviews.explorations import Exploration, explore
from scoredle.reviews.grades import GradedReview, grade_within
from scoredle.reviews.grids import review_grid, share_on
from scoredle.rules.clues import Clue
from scoredle.rules.letters import is_word, word_length
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win, read_pattern, score
from scoredle.solver.limits import Limits, budget_for
from scoredle.words.builtin import ENGLISH_LISTS, LIST_NAMES
from scoredle.words.dictionary import Dictionary, played_word
from scoredle.words.puzzle_numbers import puzzle_day, puzzle_number

_INFERRED = Kind.NOT_WON, Kind.LAST_WORD
_RECENT_DAYS = 7  # no answer comes again so soon


def read_picture(
    player: Player, settings: Settings, source: FilePath | bytes | BinaryIO
) -> tuple[Clue, ...]:
    return player.search(_read_picture, source, player.words(settings), player.default.max_guesses)


def count(
    player: Player,
    settings: Settings,
    typed: GameRecord,
    share: str | None = None,
    seen: Sequence[Clue] = (),
    *,
    as_of: date | None = None,
    undated_is_today: bool = False,
    begun: date | None = None,
    is_settled: bool = False,
) -> Review:
    """Count the words left. What was `typed` holds over a `share`, and over the rows `seen`.

    A game was dated as today's or yesterday's on the day when it was `begun`. Nothing is asked
    about the day of one that `is_settled`.
    """
    grid = GameRecord() if share is None else share_on(player.words(settings), share)
    if seen:
        rows = tuple(Clue(guess, read_pattern(shown, settings.length)) for guess, shown in seen)
        if grid.rows and grid.patterns != GameRecord(rows).patterns:
            raise ShareError("The picture and the share show different games")
        grid = replace(grid, rows=rows)
    _check_list(player.words(settings), typed.guesses)
    is_undated = typed.puzzle is None and grid.puzzle is None
    if is_undated and undated_is_today:
        typed, is_undated = replace(typed, puzzle=puzzle_number(player.today)), False
    puzzle = grid.puzzle if typed.puzzle is None else typed.puzzle
    if puzzle is not None and not is_settled:
        typed = replace(typed, puzzle=_meant_puzzle(player, settings, typed, grid, puzzle, begun))
    last_word = typed.answer or "".join((typed.guesses or grid.guesses)[-1:])
    dictionary = player.dictionary(settings, as_of, last_word.lower() if is_undated else None)
    if grid.rows:
        review = review_grid(typed, grid, dictionary, player.calendar, needs_answer=not seen)
    else:
        review = review_record(typed, dictionary, player.calendar)
    word = dictionary.capitals(review.answer or "")
    is_assumed = any(one.kind is Kind.ASSUMED_WIN for one in notices_on(review))
    if is_assumed and player.replies.get(Doubt.LAST_GUESS.name) != UNKNOWN:
        if ask(player.replies, Doubt.LAST_GUESS, word=word) == "lost":
            raise ScoredleError("Name the answer, or give each row's colours", setting="answer")
        return review_record(replace(typed, answer=review.answer), dictionary, player.calendar)
    is_unknown = (
        review.puzzle == puzzle_number(player.today)
        and player.today not in player.calendar
        and not dictionary.lexicon.language
    )
    is_taken = (
        is_unknown and review.won and not (typed.answer or (grid.rows or typed.rows)[-1].pattern)
    )
    return with_doubt(review, Kind.LAST_WORD.name if is_taken and not is_assumed else None)


def count_boards(
    player: Player, settings: Settings, guesses: Sequence[str], answers: str
) -> BoardsReview:
    """There is a board for each of the answers, which have commas between them."""
    variant = Variant.chosen(None, answer=answers).name
    start = player.start(replace(settings, mode=Mode.NORMAL, variant=variant))
    return count_from(start, guesses, answers)


def count_from(start: AnyPosition, guesses: Sequence[str], answers: str) -> BoardsReview:
    _check_list(start.dictionary, guesses)
    return cast(BoardsReview, count_game(start, guesses, answers))


def _check_list(words: Dictionary, played: Sequence[str]) -> None:
    """Point to the setting, where it looks as if the game was played with other words."""
    spelled = [words.lexicon.spelling.normalise(word) for word in played if is_word(word)]
    lengths = set(map(word_length, spelled))
    for word in filter(is_word, played):
        try:
            played_word(words, word)
        except WordError as error:
            if len(lengths) == 1 and lengths != {words.length}:
                error.setting = "length"
            elif words.name in LIST_NAMES and (
                sum(one not in words for one in spelled) > 1
                or not word.isascii()
                or any(word in Dictionary.builtin(n) for n in ENGLISH_LISTS)
            ):
                error.setting = "words"
            raise


def doubt_of(review: Review) -> str | None:
    """The name of its notice, if an answer was only inferred. Naming that answer would hide it."""
    return next((one.kind.name for one in notices_on(review) if one.kind in _INFERRED), None)


def with_doubt(review: Review, doubt: str | None) -> Review:
    """Add such a notice."""
    kind = next((kind for kind in _INFERRED if kind.name == doubt), None)
    if kind is None or review.puzzle is None or review.won != (kind is Kind.LAST_WORD):
        return review
    word = review.position.dictionary.capitals(review.answer or "")
    return with_notice(review, notice(kind, word=word, day=puzzle_day(review.puzzle)))


def count_saved(player: Player, saved: SavedGame, settings: Settings | None = None) -> Review:
    """Under the prior of `settings`, as the coach would grade it, if they have its word list."""
    if saved.status == PLAYING:
        raise ScoredleError("A game is reviewed once it is over")
    if saved.variant != CLASSIC:
        raise ScoredleError("Only games on one board, with a fixed answer, are graded")
    dictionary = player.dictionary(settings or Settings.of(player.default))
    if not was_played_on(saved, dictionary):
        dictionary = player.dictionary(player.settings_for(saved))
    return with_past_answers(review_saved(saved, dictionary), player.calendar, saved.day)


def grade(
    player: Player, review: Review, saved: SavedGame | None = None, exact: bool = False
) -> GradedReview:
    """The statistics and the coach learn the grade of a game that is `saved`."""
    graded = player.search(grade_within, review, None if exact else budget_for(review.position))
    if saved and not player.limits.should_stop():
        note_grade(player, saved, graded)
    return graded


def explore_row(player: Player, review: Review, row: int, guess: str | None) -> Exploration:
    limits = replace(player.limits, work=budget_for(review.position))
    return replace(player, limits=limits).search(explore, review, row, guess)


def _read_picture(
    source: FilePath | bytes | BinaryIO, words: Dictionary, rows: int, limits: Limits
) -> tuple[Clue, ...]:
    from scoredle.importers.screenshots.reader import read_board  # slow to load

    return read_board(source, words, rows, limits.budget)


def _meant_puzzle(
    player: Player,
    settings: Settings,
    typed: GameRecord,
    grid: GameRecord,
    puzzle: int,
    begun: date | None,
) -> int:
    """Ask whether the game is of another day, and whether today's answer may be shown."""
    words, todays = player.words(settings), puzzle_number(player.today)

    def name(number: int) -> str:
        return day_name(puzzle_day(number), player.today)

    def is_moved(doubt: Doubt, to: int, **values: str) -> bool:
        days = {"puzzle": to, "day": name(to), "given": name(puzzle)}
        return ask(player.replies, doubt, **days, **values) == "move"

    if begun and 0 < (age := (player.today - begun).days) <= puzzle:
        when = "yesterday" if age == 1 else f"on {name(todays - age)}"
        if is_moved(Doubt.BEGUN_EARLIER, puzzle - age, when=when):
            return puzzle - age
    rows, played = grid.rows or typed.rows, typed.guesses or grid.guesses
    spell, colours = words.lexicon.spelling.normalise, [row.pattern for row in rows]
    guesses = list(map(spell, played)) if len(played) == len(rows) else []
    last_word, is_won = "".join(guesses[-1:]), bool(rows and colours[-1] and is_win(colours[-1]))
    answer = spell(typed.answer or "") or (last_word if is_won or not any(colours[-1:]) else "")
    listed = calendar_answer(words, puzzle_day(puzzle), player.calendar)
    fits = all(
        len(guess) == len(answer) and shown in ("", score(guess, answer))
        for guess, shown in zip(guesses, colours, strict=False)
    )
    if fits and listed != answer and (day := day_of_answer(words, answer, player.calendar)):
        # Old answers are played as guesses, and come again. Only a win rules both out.
        is_plain = is_won and listed and typed.answer is None
        to = puzzle_number(day)
        is_recent = 0 < todays - to <= (1 if listed else _RECENT_DAYS)
        if is_plain or (puzzle == todays and is_recent):
            whose = f"{name(to)}'s answer" if todays - to < 2 else f"the answer of {name(to)}"
            if is_moved(Doubt.OTHER_DAYS_ANSWER, to, whose=whose):
                return to
    if puzzle != todays or typed.answer is not None:
        return puzzle
    is_hidden = listed not in (None, last_word) and not (is_won and last_word)
    if is_hidden and (is_won or len(rows) >= DEFAULT_MAX_GUESSES):
        own = player.archive.reported_games(player.today)
        if all(game.status == PLAYING for game in own) and is_moved(Doubt.SPOILER, todays - 1):
            return todays - 1
    return puzzle
