"""Finding the one game in a text that somebody pasted."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scoredle.errors import ShareError, TooLargeError
from scoredle.game.record import GameRecord
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.phrases import plural
from scoredle.rules.clues import Clue
from scoredle.rules.letters import PLAIN, USUAL_LENGTH, Spelling, is_word, word_length
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import CORRECT, EMOJI_TILES, is_win
from scoredle.rules.patterns import score as colours_of

MAX_SHARE_BYTES, MAX_ROWS = 1_000_000, 100
_LONGEST_MESSAGE = 20_000

_TILE = f"[{''.join(EMOJI_TILES)}]"
_SIGNS = str.maketrans(EMOJI_TILES)
_COLOURS = {
    "green": "🟩",
    "orange": "🟧",
    "yellow": "🟨",
    "blue": "🟦",
    "black": "⬛",
    "white": "⬜",
}
_CHAT_CODE = re.compile(
    rf":(?:large[_-])?({'|'.join(_COLOURS)})[_-](?:large[_-]|medium[_-])?(?:square|circle|heart):"
)
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_TIDY = re.compile(rf"[\w \n,.*/{''.join(EMOJI_TILES)}]*+")
_LANGUAGES = "Türkçe|Español|Deutsch|Français|Italiano|Português|Nederlands|Polski|Svenska|Català"
# The same game in other languages or on other sites, each with its own puzzle numbers.
_CLONES = rf"""
    Wordle[ ]?(?:\([\w -]{{2,12}}\)|[🇦-🇿]{{2}}|(?-i:(?!NO)[A-Z]{{2,3}}\b)
        | \.[a-z]{{2,3}}\b | {_LANGUAGES})
    | term\.?o{{1,3}} | Le[ ]Mot | La[ ]palabra[ ]del[ ]d\S{{2,3}} | Palavra[ ]do[ ]dia | Letreco
    | W(?:ö|o\u0308|oo)rd(?:le|el|l) | Par(?:o|[🇦-🇿]{{2}})le | Ord(?:le|el|lig|snille)
    | Sanuli | Katla | Literalnie(?:\.fun)? | S[łl]owle | Sz[óo]z[áa]t
    | Вордли | Словко | Kelimle
    | hello[ ]?wordl | Reactle | Word[ ]Master | Wordle[ ](?:Unlimited|Game)
    | I[ ]guessed[ ]this[ ]\d\d?-letter[ ]word[ ]in"""
_HEADER = re.compile(
    rf"""(?<![^\W_])(?:(?P<clone>{_CLONES})|(?P<name>Wordle|Scoredle))(?![^\W\d])
        (?(clone)(?:[ ]\([^()\n]{{1,20}}\))?(?:[ ](?:День|Día|Tag|Dag|Gün))?)
        (?:[ \t:#*_]{{0,6}}(?:N[o°º]?\.?[ ]?)?
           (?P<puzzle>\d{{1,3}}(?:[^\w\n/]\d{{3}}){{1,2}}|\d{{1,7}})(?![\d/]))?
        [^\w/]{{0,12}}?(?P<score>\d{{1,7}}|[X?])[ ]?/[ ]?(?P<limit>\d{{1,7}})(?![\d/])
        (?P<stars>(?:\\?\*){{0,4}})""",
    re.IGNORECASE | re.VERBOSE,
)
# The score line of some other game, or tiles that Wordle does not have.
_OTHER_GAME = re.compile(
    rf"(?<![\d/])(?:\d{{1,2}}|X)/\d{{1,2}}(?![\d/])|#\d|\d\u20e3|[🟪🟥🟫🟣🔴]{_TILE}|{_TILE}[🟪🟥🟫🟣🔴]"
)
_ROW = re.compile(rf"{_TILE}(?: {_TILE}(?!{_TILE}))++|{_TILE}++")
_LETTER_ROW = re.compile(r"^(?:\|\|)?([GYN]{2,})(?=[ |]|$)", re.MULTILINE)
_CAPTION = re.compile(r"([ \t|>!<*_`\\:-]{0,12})([^\s|>!<*_`\\(\d]{1,99})")
# A colon ends a label such as "Words:", unless it follows a row's number.
_BETWEEN_WORDS = rf"(?:(?!{_TILE})[^\w:]|[\d_]|(?<=\d):){{1,12}}"
_WORD = re.compile("[\\w\\u0300-\\u036f]+")
_JOINER = re.compile(r"\b(?:and|then)\b", re.IGNORECASE)
_SEVERAL = "This text holds several shares: paste one at a time"


class _GridRow(NamedTuple):
    pattern: str
    word: str  # that stands beside it, if any
    is_hidden: bool  # whether that word is marked as a spoiler
    lead: str  # the text since the row before


class Share(NamedTuple):
    """A score in a chat, and the text on its line. Only the NYT's Wordle has a record's puzzle."""

    record: GameRecord
    has_grid: bool
    before: str
    after: str


@lru_cache(maxsize=4096)
def score_record(puzzle: int, score: int | None, mode: str | None = None) -> GameRecord:
    """An NYT game of which only the score is known. None is a loss."""
    blank, win = Clue("", ""), Clue("", CORRECT * USUAL_LENGTH)
    rows = (blank,) * (score - 1) + (win,) if score else (blank,) * DEFAULT_MAX_GUESSES
    return GameRecord(rows, puzzle=puzzle, mode=mode)


def shares_in(message: str, most: int | None = _LONGEST_MESSAGE) -> Iterator[Share]:
    """Each score line in the first `most` characters, with its grid if that is whole."""
    for header, section in _sections(text := _tidy(message[:most])):
        rows = _find_rows(section, USUAL_LENGTH)
        rows, score = rows[: _claimed_rows(header, len(rows))], header["score"].upper()
        is_whole = bool(rows) and score != "?" and _fits_score(header, rows)
        record = _record(header, rows if is_whole else [])
        is_nyt = _name(header) == "wordle" and header["limit"] == "6" and score in [*"123456X"]
        if not is_nyt or record.puzzle is None:
            record = replace(record, puzzle=None)
        elif not is_whole:
            record = score_record(record.puzzle, None if score == "X" else int(score), record.mode)
        before = text[max(header.start() - 1000, 0) : header.start()].rpartition("\n")[2]
        yield Share(record, bool(rows), before, section.partition("\n")[0])


def read_share(text: str, length: int, spelling: Spelling = PLAIN) -> GameRecord:
    """Read the game in `text`, whose words have `length` letters. Raises ShareError."""
    if len(text.encode(errors="replace")) > MAX_SHARE_BYTES:
        raise ShareError("This text is over 1 MB: paste the share alone")
    text = _tidy(text) if spelling == PLAIN else _spelled(_tidy(text), spelling)
    header, rows = _find_game(text, length)
    if not rows:
        raise ShareError(_why_no_rows(text, length))
    if len(rows) > MAX_ROWS:
        raise TooLargeError(f"The grid has over {MAX_ROWS} rows: paste one share")
    if any(is_win(row.pattern) for row in rows[:-1]) or (
        header and len(rows) > int(header["limit"]) > 0
    ):
        raise ShareError(_SEVERAL)
    if header and not _fits_score(header, rows):
        raise ShareError(
            f"The share says {header['score'].upper()}/{int(header['limit'])}, "
            f"but its grid has {plural(len(rows), 'row')} and "
            f"{'ends' if is_win(rows[-1].pattern) else 'does not end'} in a win: paste all of it"
        )
    record = _record(header, rows)
    if record.guesses or not (words := _words_beside(text, record.patterns)):
        return record
    return replace(record, rows=tuple(map(Clue, words, record.patterns)))


def _spelled(text: str, spelling: Spelling) -> str:
    """With its words as the list spells them, but for the line that may name the game Wördl."""

    def spell(word: re.Match[str]) -> str:
        return word[0] if word[0].isascii() else spelling.normalise(word[0])

    lines = text.split("\n")
    return "\n".join(one if _HEADER.search(one) else _WORD.sub(spell, one) for one in lines)


def _words_beside(text: str, patterns: Sequence[str]) -> list[str]:
    """The guesses, if they stand in a row before or after a grid. Chatter does not fit its colours.

    One wrong word among them is kept, so that it can be named and mended.
    """
    length, count = len(patterns[0]), len(patterns)
    word = rf"(?<![^\W\d_])[^\W\d_]{{{length}}}(?![^\W\d_])"
    text = _JOINER.sub(
        lambda one: one[0] if len(one[0]) == length else "", _LETTER_ROW.sub("", text)
    )
    is_won = is_win(patterns[-1])
    size = count if is_won else count + 1  # a lost game's words may be followed by its answer
    for run in re.finditer(rf"{word}(?:{_BETWEEN_WORDS}{word})+", text):
        words = re.findall(word, run[0].lower())
        if len(words) == count >= DEFAULT_MAX_GUESSES and not is_won:
            return words
        for start in range(min(len(words) - size + 1, MAX_ROWS)):
            *earlier, answer = words[start : start + size]
            fitting = sum(
                colours_of(one, answer) == shown
                for one, shown in zip(earlier, patterns, strict=False)
            )
            if fitting >= max(len(earlier) - 1, 1):
                return words[start : start + count]
    return []


def _record(header: re.Match[str] | None, rows: list[_GridRow]) -> GameRecord:
    # One word after one row is more likely a remark, such as "lucky".
    are_guesses = len(rows) != 1 or rows[0].is_hidden or (header and _name(header) == "scoredle")
    has_words = are_guesses and all(row.word for row in rows)
    clues = tuple(Clue(row.word if has_words else "", row.pattern) for row in rows)
    if not header:
        return GameRecord(clues)
    number = header["name"] and header["puzzle"]
    puzzle = int(re.sub(r"\D", "", number)) if number else None
    mode = Mode.HARD if _is_hard(header) else Mode.NORMAL
    return GameRecord(clues, puzzle=puzzle, mode=mode, max_guesses=int(header["limit"]) or None)


def _name(header: re.Match[str]) -> str:
    return (header["name"] or "").lower()


def _sections(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each header, with the text up to the next."""
    for header, following in pairwise([*_HEADER.finditer(text), None]):
        if header:
            yield header, text[header.end() : following.start() if following else None]


def _find_game(text: str, length: int) -> tuple[re.Match[str] | None, list[_GridRow]]:
    """The one grid of ours, with the header above it. Other games' scores may stand around."""
    first = _HEADER.search(text)
    if not first and _OTHER_GAME.search(text):
        raise ShareError("This is not a Wordle share: it looks like another game's")
    before = text[: first.start()] if first else text
    games, above = [], list[re.Match[str]]()
    for header, section in _sections(text):
        above = [header, *above[:2]]
        if rows := _find_rows(section, length) or _find_rows(_letters_as_tiles(section), length):
            # Of several headers above a grid, the nearest that has its number of rows counts.
            fitting = (
                one for one in above if _claimed_rows(one, len(rows)) == len(_own_rows(one, rows))
            )
            header, above = next(fitting, header), []
            games.append((header, _own_rows(header, rows)))
    games = [game for game in games if not _OTHER_GAME.search(game[1][0].lead)] or games
    if any(header["name"] for header, _ in games):
        games = [game for game in games if game[0]["name"]]
    loose = [] if games and re.search(r"\w", before) else _find_rows(before, length)
    if len(games) + bool(loose) > 1:
        raise ShareError(_SEVERAL)
    return games[0] if games else (first, loose)


def _own_rows(header: re.Match[str], rows: list[_GridRow]) -> list[_GridRow]:
    """Less those of another game that follows, under a title of its own."""
    claimed = _claimed_rows(header, len(rows))
    titled = rows[claimed:] and re.search(r"\n[^\w\n]*+\w", rows[claimed].lead)
    return rows[:claimed] if titled and claimed else rows


def _is_hard(header: re.Match[str]) -> bool:
    """Whether a star after the score is left over, once those of bold text are paired."""
    if not (stars := header["stars"]):
        return False
    before = header.string[max(header.start() - 100, 0) : header.start()].rpartition("\n")[2]
    before = re.sub(r"^[\s>]*\* |.*\d/\d+\**|\w\*+\w", "", before)  # a bullet, a score, a curse
    return "\\" in stars or (before + header[0]).count("*") % 2 == 1


def _tidy(text: str) -> str:
    """Undo what chat programs and web pages do to a share."""
    if _TIDY.fullmatch(text):
        return text
    text = re.sub(r"<br ?/?>|\r\n?", "\n", text)
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = _CHAT_CODE.sub(lambda code: _COLOURS[code[1]], text)
    text = re.sub(r":(?:tada|party_popper):", "", text)
    return re.sub(r"[^\S\n]", " ", _INVISIBLE.sub("", text))


def _letters_as_tiles(text: str) -> str:
    """Under a header, a grid may be in G, Y and N, as written for terminals without emoji."""
    return _LETTER_ROW.sub(lambda row: row[1].translate(str.maketrans("GYN", "🟩🟨⬛")), text)


def _find_rows(text: str, length: int) -> list[_GridRow]:
    """Runs of tiles of another length are just chatter."""
    rows, end = [], 0
    for run in _ROW.finditer(text):
        tiles = run[0].replace(" ", "")
        if len(tiles) % length == 0:  # more than one row, if the line breaks were lost
            for start in range(0, len(tiles), length):
                pattern = tiles[start : start + length].translate(_SIGNS)
                rows.append(_GridRow(pattern, "", False, "" if start else text[end : run.start()]))
            caption = _CAPTION.match(text, end := run.end())
            if caption and is_word(caption[2]) and word_length(caption[2]) == length:
                is_hidden = "||" in caption[1] or ">!" in caption[1]
                rows[-1] = rows[-1]._replace(word=caption[2], is_hidden=is_hidden)
    return rows


def _why_no_rows(text: str, length: int) -> str:
    longest = max((len(run.replace(" ", "")) for run in _ROW.findall(text)), default=0)
    if longest < 3:
        return "This is not a Wordle share: it has no grid of coloured squares"
    return f"This is not a Wordle share for {length} letters: its rows have {longest} tiles"


def _claimed_rows(header: re.Match[str], found: int) -> int:
    score = header["score"]
    return int(score) if score.isdigit() else found if score == "?" else int(header["limit"])


def _fits_score(header: re.Match[str], rows: list[_GridRow]) -> bool:
    has_all = len(rows) == _claimed_rows(header, len(rows))
    return has_all and is_win(rows[-1].pattern) == header["score"].isdigit()
