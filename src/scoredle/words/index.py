"""Which words fit a clue, by intersecting bitsets. Bit i of a set stands for `words[i]`."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, compress

from scoredle.rules.clues import Clue, tiles, why_impossible
from scoredle.rules.letters import letters_of
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import CORRECT, WRONG

_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")
_SPARSE = 30  # up to here, picking a set's bits one by one beats a pass over all words


class WordIndex:
    """For each letter, the words that have it at each place, and that have it so many times."""

    def __init__(self, words: tuple[str, ...], length: int) -> None:
        self.words = words
        self.length = length
        self.everything = (1 << len(words)) - 1
        self.number_of = {word: number for number, word in enumerate(words)}
        self.contains = self._index_places()
        self.at_least = {letter: self._count(places) for letter, places in self.contains.items()}
        self.not_contains = {
            letter: self.everything & ~counts[1] for letter, counts in self.at_least.items()
        }

    def fitting(self, clue: Clue) -> int:
        """The words that would show this clue's pattern, were they the answer."""
        # Only the copies of a letter can have their colours in an order that no answer gives.
        has_copies = len(set(letters_of(clue.guess))) < self.length
        return 0 if has_copies and why_impossible(clue) else self.sets_after(clue)[0]

    def allowed(self, clue: Clue, mode: Mode) -> int:
        """The words that `mode` lets one play after this clue."""
        if mode is Mode.NORMAL:
            return self.everything
        return self.sets_after(clue)[1] if mode is Mode.HARD else self.fitting(clue)

    def sets_after(self, clue: Clue) -> tuple[int, int]:
        """The words that fit a possible clue, and those that keep its greens and yellows."""
        reusing, denied, lit, greys = self.everything, 0, dict[str, int](), []
        for place, (letter, colour) in enumerate(tiles(clue)):
            if colour == CORRECT:
                reusing &= self.contains[letter][place]
            else:
                denied |= self.contains[letter][place]
            if colour == WRONG:
                greys.append(letter)
            else:
                lit[letter] = lit.get(letter, 0) + 1
                reusing &= self.at_least[letter][lit[letter]]
        for letter in greys:
            denied |= self.at_least[letter][lit.get(letter, 0) + 1]
        return reusing ^ (reusing & denied), reusing

    def set_of(self, words: Iterable[str]) -> int:
        members = bytearray(len(self.words) // 8 + 1)
        for word in words:
            byte, bit = divmod(self.number_of[word], 8)
            members[byte] |= 1 << bit
        return int.from_bytes(members, "little")

    def words_in(self, members: int) -> list[str]:
        """The words of a set, sorted."""
        if (size := members.bit_count()) > _SPARSE + len(self.words) // 8:
            flags = f"{members:b}"[::-1].encode().translate(_DIGIT_VALUES)
            return list(compress(self.words, flags))
        if size > _SPARSE:
            skipped = accumulate(map(len, f"{members:b}".split("1")[:0:-1]))
            return [self.words[before + found] for found, before in enumerate(skipped)]
        words = []
        while members:
            last = members.bit_length() - 1
            words.append(self.words[last])
            members ^= 1 << last
        return words[::-1]

    def _index_places(self) -> dict[str, list[int]]:
        if (text := "".join(self.words)).isascii():
            return _index_ascii(text.encode(), self.length)
        size = len(self.words) // 8 + 1
        places: dict[str, list[bytearray]] = defaultdict(
            lambda: [bytearray(size) for _ in range(self.length)]
        )
        for number, word in enumerate(self.words):
            byte, bit = number >> 3, 1 << (number & 7)
            for place, letter in enumerate(letters_of(word)):
                places[letter][place][byte] |= bit
        return {
            letter: [int.from_bytes(members, "little") for members in places[letter]]
            for letter in sorted(places)
        }

    def _count(self, places: list[int]) -> list[int]:
        """From where a letter stands, the words with at least 0, 1, 2... copies of it."""
        at_least = [self.everything] + [0] * self.length
        for here in places:
            for copies in range(self.length, 0, -1):
                at_least[copies] |= at_least[copies - 1] & here
        return at_least


def _index_ascii(text: bytes, length: int) -> dict[str, list[int]]:
    """The usual case, for a quick start: a column of letters is turned into binary digits."""
    columns = [text[place::length][::-1] for place in range(length)]
    digits = {code: b"0" * code + b"1" + b"0" * (255 - code) for code in sorted(set(text))}
    return {
        chr(code): [int(column.translate(table), 2) for column in columns]
        for code, table in digits.items()
    }


@lru_cache(maxsize=2)  # each job of a server takes a copy of its dictionary there and back
def index_of(words: tuple[str, ...], length: int) -> WordIndex:
    return WordIndex(words, length)
