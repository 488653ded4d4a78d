"""The words that may be played, and those that may be the answer."""

import hashlib
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from scoredle.errors import WordError, WordListError
from scoredle.files import FilePath
from scoredle.rules.letters import capitals, letters_of, normalise, read_word, read_words
from scoredle.words.builtin import DEFAULT_LIST, read_builtin
from scoredle.words.index import WordIndex
from scoredle.words.reader import read_entries


class Dictionary:
    """An unchanging list of playable words of one length, some or all of them possible answers.

    Without `answers`, every word may be the answer. An answer is always playable.
    Raises WordListError if there is no word, or the lengths differ.
    """

    def __init__(
        self, words: Iterable[str], answers: Iterable[str] | None = None, *, name: str = "custom"
    ) -> None:
        entries = list(words)
        answer_entries = entries if answers is None else list(answers)
        if not answer_entries:
            raise WordListError(f"The word list {name} has no answers")
        self.name = name
        try:
            self.length = len(letters_of(read_word(answer_entries[0])))
            self.answers = _sorted_once(read_words(answer_entries, self.length))
            self.words = _sorted_once([*read_words(entries, self.length), *self.answers])
        except WordError as error:
            raise WordListError(f"In the word list {name}, {error}") from None

    @staticmethod
    @cache
    def builtin(name: str = DEFAULT_LIST) -> "Dictionary":
        """The list `nyt`, `nyt-2309` or `original`."""
        return Dictionary(*read_builtin(name), name=name)

    @staticmethod
    def from_file(path: FilePath) -> "Dictionary":
        """The words in a file, each playable and a possible answer."""
        return Dictionary(read_entries(path), name=Path(path).name)

    def with_answers(self, answers: Iterable[str]) -> "Dictionary":
        """The same playable words with another answer list."""
        return Dictionary(self.words, answers, name=self.name)

    def __contains__(self, word: str) -> bool:
        return normalise(word) in self._index.number_of

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Dictionary {self.name}: {len(self):,} words, {len(self.answers):,} answers>"

    @property
    def alphabet(self) -> tuple[str, ...]:
        """The letters that the words use, sorted."""
        return tuple(self._index.contains)

    def lookup(self, text: str) -> str:
        """A typed word as the dictionary spells it. Raises WordError if it is not there."""
        word = read_word(text, self.length)
        if word not in self._index.number_of:
            raise WordError(f"{capitals(word)} is not in the word list ({self.name})")
        return word

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self.words, self.length)

    @cached_property
    def _fingerprint(self) -> str:
        """The same for dictionaries with the same words and answers."""
        content = "\n".join((" ".join(self.words), " ".join(self.answers)))
        return hashlib.sha256(content.encode()).hexdigest()[:32]

    @cached_property
    def _answer_set(self) -> int:
        return self._index.set_of(self.answers)


def _sorted_once(words: list[str]) -> tuple[str, ...]:
    return tuple(sorted(dict.fromkeys(words)))  # unlike a set, keeps sorted input quick to sort
