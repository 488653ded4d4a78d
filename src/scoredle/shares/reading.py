"""Finding the one game in a text that somebody pasted."""

import html
import re
import unicodedata
from typing import NamedTuple

from scoredle.errors import ShareError
from scoredle.phrases import plural
from scoredle.rules.letters import is_word, word_length
from scoredle.rules.patterns import EMOJI_TILES, is_win, read_pattern

MAX_SHARE_BYTES = 1_000_000

_TILE = f"[{''.join(EMOJI_TILES)}]"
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
_HEADER = re.compile(
    r"""(?<![^\W_])(?:Wordle|Scoredle)(?![^\W\d])
        (?:[ \t:#*_]{0,6}(?:No\.?[ ]?)?
           (?P<puzzle>\d{1,3}(?:[^\w\n/]\d{3}){1,2}|\d{1,7})(?![\d/]))?
        [^\w/]{0,12}?(?P<score>\d{1,7}|[X?])[ ]?/[ ]?(?P<limit>\d{1,7})(?![\d/])
        (?P<stars>(?:\\?\*){0,3})""",
    re.IGNORECASE | re.VERBOSE,
)
# The score line of some other game, or tiles that Wordle does not have.
_OTHER_GAME = re.compile(
    rf"(?<![\d/])(?:\d{{1,2}}|X)/\d{{1,2}}(?![\d/])|#\d|\d\u20e3|[🟪🟥🟫🟣🔴]{_TILE}|{_TILE}[🟪🟥🟫🟣🔴]"
)
_ROW = re.compile(rf"{_TILE}(?: {_TILE}(?!{_TILE}))+|{_TILE}+")
_LETTER_ROW = re.compile(r"^(?:\|\|)?([GYN]{2,})(?=[ |]|$)", re.MULTILINE)
_CAPTION = re.compile(r"[ \t|>!<*_`\\:-]{0,12}([^\s|>!<*_`\\(\d]{1,99})")
_SEVERAL = "This text holds several shares: paste one at a time"


class Share(NamedTuple):
    """What a share says. `guesses` is empty unless every row has its word."""

    patterns: tuple[str, ...]
    guesses: tuple[str, ...]
    puzzle: int | None
    hard: bool
    max_guesses: int | None


def read_share(text: str, length: int) -> Share:
    """Read the game in `text`, whose words have `length` letters. Raises ShareError."""
    if len(text.encode(errors="replace")) > MAX_SHARE_BYTES:
        raise ShareError("This text is over 1 MB: paste the share alone")
    text = _tidy(text)
    headers = list(_HEADER.finditer(text))
    header = headers[0] if headers else None
    if header and len(headers) > 1 and len(_find_rows(text[: headers[-1].start()], length)) > 0:
        raise ShareError(_SEVERAL)
    if not header and _OTHER_GAME.search(text):
        raise ShareError("This is not a Wordle share: it looks like another game's")
    rows = _find_rows(text, length) or _find_rows(_letters_as_tiles(text, header), length)
    if not rows:
        raise ShareError(_why_no_rows(text, length))
    patterns, words = zip(*rows, strict=True)
    if any(map(is_win, patterns[:-1])):
        raise ShareError(_SEVERAL)
    guesses = words if all(words) else ()
    if not header:
        return Share(patterns, guesses, None, False, None)
    _check_score(header, patterns)
    puzzle = int(re.sub(r"\D", "", header["puzzle"])) if header["puzzle"] else None
    hard = header["stars"].count("*") % 2 == 1  # two stars end bold text
    return Share(patterns, guesses, puzzle, hard, int(header["limit"]))


def _tidy(text: str) -> str:
    """Undo what chat programs and web pages do to a share."""
    text = re.sub(r"<br ?/?>|\r\n?", "\n", text)
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = _CHAT_CODE.sub(lambda code: _COLOURS[code[1]], text)
    text = re.sub(r":(?:tada|party_popper):", "", text)
    return re.sub(r"[^\S\n]", " ", unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))


def _letters_as_tiles(text: str, header: re.Match[str] | None) -> str:
    """Under a header, a grid may be in G, Y and N, as written for terminals without emoji."""
    tiles = str.maketrans("GYN", "🟩🟨⬛")
    return _LETTER_ROW.sub(lambda row: row[1].translate(tiles), text) if header else ""


def _find_rows(text: str, length: int) -> list[tuple[str, str]]:
    """Each row's pattern, and the word beside it or "". Shorter runs of tiles are just chatter."""
    rows = []
    for run in _ROW.finditer(text):
        tiles = run[0].replace(" ", "")
        if len(tiles) % length == 0:  # more than one row, if the line breaks were lost
            starts = range(0, len(tiles), length)
            rows += [(read_pattern(tiles[start : start + length], length), "") for start in starts]
            caption = _CAPTION.match(text, run.end())
            if caption and is_word(caption[1]) and word_length(caption[1]) == length:
                rows[-1] = (rows[-1][0], caption[1])
    return rows


def _why_no_rows(text: str, length: int) -> str:
    longest = max((len(run.replace(" ", "")) for run in _ROW.findall(text)), default=0)
    if longest < 3:
        return "This is not a Wordle share: it has no grid of coloured squares"
    return f"This is not a Wordle share for {length} letters: its rows have {longest} tiles"


def _check_score(header: re.Match[str], patterns: tuple[str, ...]) -> None:
    score, limit, won = header["score"].upper(), int(header["limit"]), is_win(patterns[-1])
    claimed = {"X": limit, "?": len(patterns)}.get(score) or (int(score) if score.isdigit() else 0)
    if len(patterns) > limit > 0:
        raise ShareError(_SEVERAL)
    if len(patterns) != claimed or won != score.isdigit():
        raise ShareError(
            f"The share says {score}/{limit}, but its grid has {plural(len(patterns), 'row')} and "
            f"{'ends' if won else 'does not end'} in a win: paste all of it"
        )
