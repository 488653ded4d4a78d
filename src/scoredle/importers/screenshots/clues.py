"""From what was seen to clues: every row is a word, and all colours fit one answer."""

import heapq
import unicodedata
from collections.abc import Sequence
from functools import reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from scoredle.errors import ImageError
from scoredle.importers.screenshots.glyphs import ACCENT, Doubts
from scoredle.importers.screenshots.rows import Seen
from scoredle.phrases import listing
from scoredle.rules.clues import Clue
from scoredle.rules.letters import letters_of
from scoredle.rules.patterns import BY_BRIGHTNESS
from scoredle.words.dictionary import Dictionary, with_played
from scoredle.words.familiar import familiar_words

_MOST_HIDDEN = 2  # tiles of a row
_DECISIVE = 0.4  # how much more doubt rules out a second reading
_UNFAMILIAR = 0.3  # so that a word's rarity alone never decides
_OTHER_ACCENT = 0.8
_MOST_READINGS = 2000


class _Candidate(NamedTuple):
    doubt: float
    clues: tuple[Clue, ...]
    answers: int  # a set of the dictionary's index


def decode(rows: Sequence[Sequence[Seen]], dictionary: Dictionary) -> tuple[Clue, ...]:
    """Raises ImageError unless one reading is clearly the best."""
    seen = ((as_seen(row, dictionary).guess, _words_for(row, dictionary)) for row in rows)
    unknown = (word for word, listed in seen if not (listed and word.isascii()))
    dictionary = with_played(dictionary, unknown)
    options = [_row_readings(number, row, dictionary) for number, row in enumerate(rows, 1)]
    readings = [_Candidate(0, (), dictionary.lexicon.index.everything)]
    order = sorted(range(len(rows)), key=lambda row: len(options[row]))  # the certain ones first
    for row in order:
        longer = [
            _Candidate(old.doubt + new.doubt, old.clues + new.clues, both)
            for old, new in product(readings, options[row])
            if (both := old.answers & new.answers)
        ]
        if not longer:
            fault = f"No answer fits the colours of row {row + 1}"
            raise ImageError(f"{fault}{' and the others' * (len(rows) > 1)}", rows=(row + 1,))
        if len(readings := longer) > _MOST_READINGS:
            raise ImageError(f"Row {row + 1} is too unclear to read", rows=(row + 1,))
    best, *rivals = heapq.nsmallest(2, readings)
    for rival in rivals:
        if rival.doubt - best.doubt < _DECISIVE:
            pairs = zip(order, best.clues, rival.clues, strict=True)
            row, one, other = min(trio for trio in pairs if trio[1] != trio[2])
            words = dict.fromkeys(dictionary.capitals(clue.guess) for clue in (one, other))
            doubt = f"may be {listing(words, 'or')}" if len(words) > 1 else "has a hidden colour"
            raise ImageError(
                f"Row {row + 1} is partly hidden or unclear: it {doubt}", rows=(row + 1,)
            )
    return tuple(clue for _, clue in sorted(zip(order, best.clues, strict=True)))


def as_seen(row: Sequence[Seen], dictionary: Dictionary) -> Clue:
    """A row's likeliest letters and its colours, with ? for what is hidden."""
    accented = {_bare(x): x for x in dictionary.alphabet if x != _bare(x)}

    def likeliest(doubts: Doubts) -> str:
        letter = min(doubts, key=doubts.__getitem__)
        return accented.get(letter, letter) if ACCENT in doubts else letter

    letters = (likeliest(seen) if seen else "?" for _, seen in row)
    return Clue("".join(letters), "".join(colour or "?" for colour, _ in row))


def _row_readings(number: int, row: Sequence[Seen], dictionary: Dictionary) -> list[_Candidate]:
    if sum(None in tile for tile in row) > min(_MOST_HIDDEN, len(row) // 2):
        raise ImageError(f"Row {number} is hidden, painted over or unclear", rows=(number,))
    index = dictionary.lexicon.index
    if not (words := _words_for(row, dictionary)):
        raise ImageError(
            f"Row {number} reads as {as_seen(row, dictionary).guess.upper()}, "
            f"which is not in the word list ({dictionary.name})",
            rows=(number,),
            setting="words",
        )
    readings, familiar = [], familiar_words(dictionary).union(dictionary.answers)
    for word in index.words_in(words):
        pairs = zip(letters_of(word), row, strict=True)
        doubt = sum(_doubt(letter, tile.letters) for letter, tile in pairs if tile.letters)
        doubt += _UNFAMILIAR * (word not in familiar)
        for colours in product(*(tile.colour or BY_BRIGHTNESS for tile in row)):
            if answers := index.fitting(clue := Clue(word, "".join(colours))):
                readings.append(_Candidate(doubt, (clue,), answers))
    return readings


def _words_for(row: Sequence[Seen], dictionary: Dictionary) -> int:
    index = dictionary.lexicon.index
    words = index.everything
    for place, (_, doubts) in enumerate(row):
        if doubts is not None:
            sets = (places[place] for x, places in index.contains.items() if _bare(x) in doubts)
            words &= reduce(or_, sets, 0)
    return words


def _doubt(letter: str, doubts: Doubts) -> float:
    """An accent only chooses between words, as some games show those that do not count."""
    return doubts[_bare(letter)] + _OTHER_ACCENT * ((letter != _bare(letter)) != (ACCENT in doubts))


def _bare(letter: str) -> str:
    """Without its accent, which the templates do not have."""
    return unicodedata.normalize("NFD", letter)[0]
