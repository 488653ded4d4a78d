"""A plain table: a row for each game, or a row for each day and a column for each player.

A column is taken only if its heading says what it is, or if no other could be. Otherwise we ask.
"""

import csv
import re
from collections.abc import Iterator, Set
from typing import Any
from unicodedata import normalize

from scoredle.errors import ChatError, ScoredleError
from scoredle.files.dates import is_date
from scoredle.files.tables import WORD_NAMES, Column, Row, Table, named, terms_in
from scoredle.importers.chats import layouts
from scoredle.importers.chats.layouts import DAY, PLAYER, SCORE, filled, is_result
from scoredle.importers.chats.messages import Entry, Message, Post, Sender, UnknownFormatError
from scoredle.importers.days import Days, numbers_puzzles
from scoredle.importers.shares import score_record
from scoredle.notices import Kind, notify
from scoredle.phrases import printable, quoted
from scoredle.questions import CANCEL, Doubt, Question, QuestionError, Replies
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

_SUMS = frozenset("average avg mean median best worst lowest total sum winning".split())
# Headings of what is no player, no day and no score.
_OTHER = WORD_NAMES - SCORE | set(
    """mode rank position place points streak medals wins week season division team notes comment
    comments""".split()
)
_OUTCOMES = frozenset("won win solved success result outcome status".split())
_LOST = re.compile("no?|false|0|los[set]+|fail(ed)?", re.IGNORECASE)
_MOST_NAMED = 9
_NO_TABLE = "it is no chat export in UTF-8 that is known, nor a table of player, day and score"


class ColumnError(QuestionError, ChatError):
    """A table leaves open which column is meant."""


def read_scores(source: str | list[Any], replies: Replies) -> Iterator[Entry]:
    """Raises UnknownFormatError if there is no table of scores."""
    try:
        days, player, results = _find_columns(table := layouts.table_of(source), replies)
    except (ValueError, csv.Error) as error:
        raise UnknownFormatError(str(error)) from None
    outcomes = [one for one in table.columns if _says(one, _OUTCOMES) and player]
    puzzle, spellings, strays = None, dict[str, str](), dict[str, None]()
    for row in table:
        # In a list of games, a day is often written once for all its rows.
        if player is None or row[days.dates] or row[days.numbers]:
            puzzle = _puzzle(days, row)
        elif _is_sum(terms_in(row[player])):
            continue
        for column in (column for column in results if filled([row[column]])):
            name, cell = row[player] if player else column.name, row[column]
            spelling = normalize("NFKC", name).casefold().rstrip(".")
            sender = Sender(spellings.setdefault(spelling, name))
            if not name:
                yield Post(skipped="no player")
            elif layouts.SHARE.search(cell[:200]):
                yield Message(sender, cell)
            elif puzzle is None:
                yield Post(skipped="no day")
            elif found := layouts.RESULT.fullmatch(normalize("NFKC", cell)):
                is_won = found[1] and not any(_LOST.fullmatch(row[one]) for one in outcomes)
                yield Post(sender, score_record(puzzle, int(found[1]) if is_won else None))
            else:
                strays[quoted(cell)] = None
                yield Post(skipped="no score")
    for remark in days.remarks:
        notify(Kind.REMARKS, file="The table of scores", remarks=[remark])
    if strays:
        notify(Kind.NO_SCORES, values=[*strays][:_MOST_NAMED])


def _puzzle(days: Days, row: Row) -> int | None:
    try:
        return (days.of(row) - FIRST_PUZZLE).days
    except ScoredleError:
        return None


def _find_columns(table: Table, replies: Replies) -> tuple[Days, Column | None, list[Column]]:
    """The days, the players and the scores. Without players, each column of scores is one's."""
    for column in table.columns:
        column.sample = filled(column.sample)
    columns = [one for one in table.columns if one.sample and not _is_sum(one.terms)]
    scores = list(filter(_has_scores, columns))
    dates = [one for one in columns if one not in scores and one.mostly(is_date, 50)]
    numbers = [
        one for one in columns if one not in scores + dates and one.mostly(layouts.NUMBER.fullmatch)
    ]
    names = {one.name.casefold() for one in scores}  # a column that has these names the winners
    others = (one for one in columns if one not in scores + dates + numbers)
    texts = [one for one in others if names.isdisjoint(map(str.casefold, one.sample))]

    def choose(
        doubt: Doubt, among: list[Column], headings: Set[str], is_sure: bool = True
    ) -> Column:
        """`is_sure` is whether a lone column needs no heading."""
        if chosen := table.column(replies.get(doubt.name)):
            return chosen
        if not among:
            raise ValueError(_NO_TABLE)
        exact = [one for one in among if _says(one, headings)]
        headed = exact or [one for one in named(among, headings) if not one.terms & _OTHER]
        possible = headed or [one for one in among if not one.terms & _OTHER]
        # A reply may be meant for another of several tables.
        if len(possible) == 1 and (exact or ((headed or is_sure) and doubt.name not in replies)):
            return possible[0]
        if not possible and doubt is Doubt.PLAYER_COLUMN:
            raise ValueError("it has no column of players, so add one with the heading Player")
        shown = (possible if possible[1:] else among)[:_MOST_NAMED]
        choices = {one.name: printable(one.name) for one in shown} | {CANCEL: "Cancel"}
        raise ColumnError(
            Question(doubt, {"columns": [quoted(one.name) for one in shown]}, choices)
        )

    if not scores and Doubt.SCORE_COLUMN.name not in replies:
        raise ValueError(_NO_TABLE)
    # A puzzle's number is surer than a date, and a date than any other number.
    among = [*filter(numbers_puzzles, numbers)] or dates or numbers
    day = choose(Doubt.DAY_COLUMN, among, DAY - {"timestamp"})  # a form may be filled in later
    if day in numbers and not numbers_puzzles(day) and max(map(len, table.cells(day))) < 3:
        day = choose(Doubt.DAY_COLUMN, [day], set(), is_sure=False)  # it may only count the days
    is_chosen = Doubt.DAY_COLUMN.name in replies
    days = Days(table, dates[0] if dates and day in numbers and not is_chosen else day, day)
    each_day_once = 4 * len(set(cells := table.cells(day))) > 3 * len(cells)
    own = [one for one in scores if one is not day and not _says(one, _OTHER | SCORE | DAY)]
    is_asked = replies.keys() & {Doubt.PLAYER_COLUMN.name, Doubt.SCORE_COLUMN.name}
    has_players = is_asked or named(texts, PLAYER) or any(_says(one, SCORE) for one in scores)
    patchy = [  # players whose other cells are slips, and not large numbers such as seconds
        one
        for one in texts + numbers
        if not one.terms & (_OTHER | DAY)
        and any(map(is_result, one.sample))
        and not any(cell[1:].isdigit() for cell in one.sample)
    ]
    is_wide = (own + patchy)[1:] and each_day_once
    may_name = [one for one in texts if not one.terms & _OTHER and one not in patchy]
    if table.header and own and not has_players and (is_wide or not may_name):
        return days, None, own + patchy
    player = choose(Doubt.PLAYER_COLUMN, texts, PLAYER, is_sure=not each_day_once)
    return days, player, [choose(Doubt.SCORE_COLUMN, scores, SCORE | {"wordle"})]


def _says(column: Column, terms: Set[str]) -> bool:
    """Whether its heading has these terms and no others."""
    return bool(column.terms) and column.terms <= terms


def _has_scores(column: Column) -> bool:
    if column.terms & SCORE:
        return any(map(is_result, column.sample))
    is_numbered = column.terms & DAY - {"wordle"} and column.sample[0].isdigit()
    return column.mostly(is_result) and not is_numbered


def _is_sum(heading: set[str]) -> bool:
    """Whether a column is worked out from the players' own. "Tom Best" is not."""
    return bool(heading & _SUMS) and heading <= _SUMS | SCORE | {"daily", "day", "group"}
