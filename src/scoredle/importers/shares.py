"""Finding the one game in a text that somebody pasted."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from scoredle.errors import ShareError, TooLargeError
from scoredle.game.record import GameRecord
from scoredle.phrases import plural
from scoredle.rules.clues import Clue
from scoredle.rules.letters import USUAL_LENGTH, is_word, word_length
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import EMOJI_TILES, is_win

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
# The same game in other languages, each with its own puzzle numbers.
_CLONES = rf"""
    Wordle[ ]?(?:\([\w -]{{2,12}}\)|[🇦-🇿]{{2}}|(?-i:(?!NO)[A-Z]{{2,3}}\b)
        | \.[a-z]{{2,3}}\b | {_LANGUAGES})
    | term\.?o{{1,3}} | Le[ ]Mot | La[ ]palabra[ ]del[ ]d\S{{2,3}} | Palavra[ ]do[ ]dia | Letreco
    | W(?:ö|o\u0308|oo)rd(?:le|el|l) | Par(?:o|[🇦-🇿]{{2}})le | Ord(?:le|el|lig|snille)
    | Sanuli | Katla | Literalnie(?:\.fun)? | S[łl]owle | Sz[óo]z[áa]t
    | Вордли | Словко | Kelimle"""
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
_SEVERAL = "This text holds several shares: paste one at a time"


class _Row(NamedTuple):
    pattern: str
    word: str  # that stands beside it, if any
    is_hidden: bool  # whether that word is marked as a spoiler
    lead: str  # the text since the row before


class Posted(NamedTuple):
    """A score in a chat. Only the NYT's Wordle has a `puzzle`, and a lost game has no `score`."""

    puzzle: int | None
    score: int | None
    patterns: tuple[str, ...]
    guesses: tuple[str, ...]
    hard: bool
    has_grid: bool
    before: str  # on the score's line
    after: str


def shares_in(message: str) -> Iterator[Posted]:
    """Each score line, with its grid if that is whole."""
    headers = list(_HEADER.finditer(text := _tidy(message[:_LONGEST_MESSAGE])))
    for header, end in zip(headers, [*(one.start() for one in headers[1:]), None], strict=False):
        rows = _find_rows(text[header.end() : end], USUAL_LENGTH)
        before = text[text.rfind("\n", 0, header.start()) + 1 : header.start()]
        score, is_whole = header["score"].upper(), False
        rows = rows[: _claimed_rows(header, len(rows))]
        patterns, words = tuple(row.pattern for row in rows), tuple(row.word for row in rows)
        if len(rows) == _claimed_rows(header, -1) and rows:
            is_whole = is_win(patterns[-1]) == score.isdigit()
        is_nyt = (header["name"] or "").lower() == "wordle" and header["limit"] == "6"
        number = header["puzzle"] if is_nyt and score in [*"123456X"] else None
        yield Posted(
            int(re.sub(r"\D", "", number)) if number else None,
            int(score) if score.isdigit() else None,
            patterns if is_whole else (),
            words if is_whole and all(words) and (rows[1:] or rows[0].is_hidden) else (),
            _is_hard(header),
            bool(rows),
            before,
            text[header.end() : end].partition("\n")[0],
        )


def read_share(text: str, length: int) -> GameRecord:
    """Read the game in `text`, whose words have `length` letters. Raises ShareError."""
    if len(text.encode(errors="replace")) > MAX_SHARE_BYTES:
        raise ShareError("This text is over 1 MB: paste the share alone")
    header, rows = _find_game(text := _tidy(text), length)
    if not rows:
        raise ShareError(_why_no_rows(text, length))
    if len(rows) > MAX_ROWS:
        raise TooLargeError(f"The grid has over {MAX_ROWS} rows: paste one share")
    patterns, words = tuple(row.pattern for row in rows), tuple(row.word for row in rows)
    if any(map(is_win, patterns[:-1])):
        raise ShareError(_SEVERAL)
    # One word after one row is more likely a remark, such as "lucky".
    is_ours = bool(header and (header["name"] or "").lower() == "scoredle")
    guesses = words if all(words) and (rows[1:] or rows[0].is_hidden or is_ours) else ()
    clues = tuple(Clue(row.word if guesses else "", row.pattern) for row in rows)
    if not header:
        return GameRecord(clues)
    _check_score(header, patterns)
    number = header["name"] and header["puzzle"]
    puzzle = int(re.sub(r"\D", "", number)) if number else None
    mode = Mode.HARD if _is_hard(header) else Mode.NORMAL
    return GameRecord(clues, puzzle=puzzle, mode=mode, max_guesses=int(header["limit"]) or None)


def _find_game(text: str, length: int) -> tuple[re.Match[str] | None, list[_Row]]:
    """The one grid of ours, with the header above it. Other games' scores may stand around."""
    headers = list(_HEADER.finditer(text))
    if not headers and _OTHER_GAME.search(text):
        raise ShareError("This is not a Wordle share: it looks like another game's")
    before, *sections = (
        text[start:end]
        for start, end in zip(
            [0, *(one.end() for one in headers)],
            [*(one.start() for one in headers), None],
            strict=True,
        )
    )
    games, above = [], list[re.Match[str]]()
    for header, section in zip(headers, sections, strict=True):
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
    return games[0] if games else (headers[0] if headers else None, loose)


def _own_rows(header: re.Match[str], rows: list[_Row]) -> list[_Row]:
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


def _find_rows(text: str, length: int) -> list[_Row]:
    """Runs of tiles of another length are just chatter."""
    rows, end = [], 0
    for run in _ROW.finditer(text):
        tiles = run[0].replace(" ", "")
        if len(tiles) % length == 0:  # more than one row, if the line breaks were lost
            for start in range(0, len(tiles), length):
                pattern = tiles[start : start + length].translate(_SIGNS)
                rows.append(_Row(pattern, "", False, "" if start else text[end : run.start()]))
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


def _check_score(header: re.Match[str], patterns: tuple[str, ...]) -> None:
    score, limit, won = header["score"].upper(), int(header["limit"]), is_win(patterns[-1])
    if len(patterns) > limit > 0:
        raise ShareError(_SEVERAL)
    if len(patterns) != _claimed_rows(header, len(patterns)) or won != score.isdigit():
        raise ShareError(
            f"The share says {score}/{limit}, but its grid has {plural(len(patterns), 'row')} and "
            f"{'ends' if won else 'does not end'} in a win: paste all of it"
        )
