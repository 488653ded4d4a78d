"""What the columns of a player's log hold: a day, guesses, and perhaps an answer and a mode."""

import re
from typing import NamedTuple

from scoredle.files.cells import mostly
from scoredle.files.dates import is_date, is_day
from scoredle.files.tables import ANSWER_NAMES, Column, Row, Table, named
from scoredle.importers.days import Days, numbers_puzzles
from scoredle.words.dictionary import Dictionary

_DAY = frozenset("date day datum played when timestamp fecha".split())
_NUMBER = frozenset("puzzle number no nr num wordle game day".split())
_GUESSES = frozenset("guess guesses board words row rows try tries attempt attempts".split())
_OPENER = frozenset("opener opening starter starting start first".split())
_LATER = frozenset("second third fourth fifth sixth nd rd th last final".split())
_RESULT = frozenset(
    "status result outcome score won win solved lost failed guesses tries attempts".split()
)
# Columns that may look like guesses or results, but are not of the row's own game.
_ASIDE = frozenset(
    """note notes comment comments best bot wordlebot optimal suggested streak rate pct percent
    average avg""".split()
)
_WHO = frozenset(
    "player name user username who person author by email mail spieler jugador joueur".split()
)
_BESIDE_WHO = frozenset("id played display e address your".split())
_TITLE = re.compile(r"wordle|puzzle|#\d|(day|game) \d", re.IGNORECASE)
_MODE = frozenset({"mode", "hard", "hardmode"})
HEADINGS = _DAY | _NUMBER | _GUESSES | ANSWER_NAMES | _ASIDE | _WHO
_MOST_COLOURS = 4  # letters that stand for them; grey may have two
_MOST_SINGLE_GAMES = 7  # rows, each under another name, that may still be those of players
_COLOURS = re.compile(r"(?:[⬛⬜🟨🟩🟦🟧]\ufe0f?){5}|\b(?:[gybnx]{5}|[012]{5})\b", re.IGNORECASE)
_NOTHING = re.compile(r"\b(n/?a|nan|none|null|[gybnx]{5})\b")  # the last is a row's colours


class LogColumns(NamedTuple):
    days: Days
    guesses: list[Column]
    answer: Column | None
    mode: Column | None
    results: list[Column]
    player: Column | None
    colours: list[Column]

    @property
    def has_column_per_player(self) -> bool:
        """Whether several columns have whole games."""
        are_games = (one.terms and one.mostly(lambda x: words_of(x)[1:]) for one in self.guesses)
        return len(self.guesses) > 1 and all(are_games)

    def colours_in(self, row: Row) -> list[str]:
        """Each turn's, in whatever signs, from columns of their own or from beside the words."""
        own = [row[column] for column in self.colours if row[column]]
        found = own or [one for column in self.guesses for one in _COLOURS.findall(row[column])]
        return [one.replace("\ufe0f", "").lower() for one in found]


def words_of(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _NOTHING.sub("", cell.lower()))


def find_columns(table: Table) -> LogColumns:
    """Raises ValueError if the table is no log."""
    if table.header and not table.rows:
        raise ValueError("it has no games, only its headings")
    filled = [column for column in table.columns if column.sample and _is_own(column)]
    dates = [column for column in filled if column.mostly(is_date, 50)]
    dates = named(dates, _DAY) or dates or named(filled, {"date"})
    number = _puzzle_column([column for column in filled if column not in dates])
    modes = named(filled, _MODE) or [column for column in filled if column.mostly(_is_mode)]
    wordy = [column for column in filled if column.mostly(_has_words) and column not in modes]
    guesses, answer = _guesses_and_answer(table, wordy)
    if not (dates or number) or not guesses:
        lacking = "guesses" if dates or number else "dates or puzzle numbers"
        raise ValueError(f"it is no export of Scoredle's, nor a log: it has no column of {lacking}")
    results = [column for column in named(filled, _RESULT) if column not in guesses]
    player = next((one for one in table.columns if one.sample and _names_players(one)), None)
    days = Days(table, next(iter(dates), None), number)
    colours = [column for column in table.columns if column.sample and _has_colours(column)]
    return LogColumns(days, guesses, answer, next(iter(modes), None), results, player, colours)


def _is_own(column: Column) -> bool:
    is_aside = column.terms & _ASIDE or "%" in column.name
    return not (is_aside or _names_players(column) or _has_colours(column))


def _names_players(column: Column) -> bool:
    """A notebook has a column "Name" for the title of each entry."""
    if not (column.terms & _WHO and column.terms <= _WHO | _BESIDE_WHO):
        return False
    are_titles = len(set(column.sample)) == len(column.sample) > _MOST_SINGLE_GAMES
    are_titles = are_titles or column.mostly(lambda cell: _TITLE.match(cell) or is_day(cell), 50)
    return not (column.terms == {"name"} and are_titles)


def _has_colours(column: Column) -> bool:
    """In whatever signs: a few of them, which spell no word."""
    cells = {cell.lower() for cell in column.sample}
    if all(map(_COLOURS.fullmatch, cells)):
        return True
    if (column.terms and column.terms <= _GUESSES) or len({*"".join(cells)}) > _MOST_COLOURS:
        return False
    return all(re.fullmatch("[a-z]{5}", one) and one not in Dictionary.builtin() for one in cells)


def _puzzle_column(columns: list[Column]) -> Column | None:
    numbers = [
        column
        for column in columns
        if column.mostly(re.compile(r"#?\d[\d,. ]*$").match) and not column.terms & {"id", *_RESULT}
        if set(column.sample) != set(map(str, range(1, len(column.sample) + 1)))  # a count of rows
    ]
    found = list(filter(numbers_puzzles, numbers)) or named(numbers, _NUMBER)
    found += [column for column in numbers if not column.terms and len(set(column.sample)) > 7]
    found += [column for column in numbers[:1] if not column.terms]
    return next(iter(found), None)


def _has_words(cell: str) -> bool:
    """Whether a cell is made of five-letter words, but perhaps for a mistyped one."""
    return mostly(words_of(cell[:200]), lambda word: len(word) == 5) and cell.lower() != "false"


def _is_mode(cell: str) -> bool:
    return cell.lower() in ("hard", "normal", "easy", "strict")


def _guesses_and_answer(table: Table, wordy: list[Column]) -> tuple[list[Column], Column | None]:
    guesses = named(wordy, _GUESSES)
    answers = [column for column in named(wordy, ANSWER_NAMES) if column not in guesses]
    others = [column for column in wordy if column not in guesses + answers]
    rows = [dict(zip(table.columns, map(words_of, row), strict=False)) for row in table.sample]

    def repeats(column: Column, rest: list[Column], place: int) -> bool:
        """Whether a column mostly has the first, or the last, of the other columns' words."""
        pairs = [(row.get(column), [w for one in rest for w in row.get(one, ())]) for row in rows]
        same = [own == [words[place]] for own, words in pairs if own and words]
        return bool(same) and 2 * sum(same) >= len(same)

    if guesses:
        openers = [column for column in named(others, _OPENER) if not repeats(column, guesses, 0)]
        # Unnamed columns hold more guesses only where one heading stands for them all.
        later = [
            column
            for column in others
            if column.at > guesses[0].at and column.terms <= _LATER
            if (column.terms or not guesses[1:]) and not repeats(column, guesses, -1)
        ]
        guesses = openers + [column for column in wordy if column in guesses + later]
    else:
        guesses = others
    for column in () if answers else dict.fromkeys([*others[:1], *others[-1:]]):
        is_the_word = column not in guesses and column.terms == {"word"}
        if is_the_word or repeats(column, [other for other in guesses if other is not column], -1):
            answers = [column]
    return [column for column in guesses if column not in answers[:1]], next(iter(answers), None)
