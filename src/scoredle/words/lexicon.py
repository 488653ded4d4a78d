"""All that the other packages may know of a dictionary."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from scoredle.rules.keyboards import keyboard_rows
from scoredle.rules.letters import Spelling, without_accents
from scoredle.words.history import History
from scoredle.words.index import WordIndex, index_of
from scoredle.words.languages import Language
from scoredle.words.priors import FLAT, Prior


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """What is inside a `Dictionary`. Its sets of words are those of its `index`."""

    base_name: str  # that of the playable words, whatever the answers
    spelling: Spelling
    length: int
    words: tuple[str, ...]
    answers: tuple[str, ...]
    prior: Prior = FLAT
    history: History | None = None
    guess_list: frozenset[str] | None = None
    answers_must_fit: bool = False  # bots play an unlisted answer only while it fits the clues
    language: Language | None = None  # of a built-in list that is not English
    unlisted: frozenset[str] = frozenset()  # those of its `words` that only a player has brought

    def __getstate__(self) -> dict[str, object]:
        return {name: part for name, part in vars(self).items() if name != "index"}

    def shares_words_with(self, name: str) -> bool:
        """Whether the list of this name has the same playable words, whatever its answers."""
        return name == self.base_name or name.startswith(f"{self.base_name}+")

    def as_listed(self, word: str) -> str:
        """SENOR means SEÑOR, since only that is a word and many keyboards lack the letter."""
        if not self.language or word in self.index.number_of:
            return word
        return self._by_bare_letters.get(word, word)

    @cached_property
    def _by_bare_letters(self) -> dict[str, str]:
        return {without_accents(word): word for word in self.words if not word.isascii()}

    def admits(self, word: str) -> bool:
        """Whether a word is unlisted, but may have been played in this language's own game."""
        keys = "".join(self.language.keyboard if self.language else ())
        is_word = len(word) == self.length and set(word) <= set(keys)
        return is_word and self.as_listed(word) not in self.index.number_of

    def with_unlisted(self, new: frozenset[str]) -> "Lexicon":
        return _with_unlisted(self, new)

    @property
    def listed(self) -> "Lexicon":
        """Without the unlisted words, which no bot plays."""
        if not self.unlisted:
            return self
        words = tuple(word for word in self.words if word not in self.unlisted)
        return replace(self, words=words, unlisted=frozenset())

    @property
    def keyboard(self) -> list[list[str]]:
        if self.language:
            return list(map(list, self.language.keyboard))
        return keyboard_rows(tuple(self.index.contains))

    @cached_property
    def index(self) -> WordIndex:
        return index_of(self.words, self.length)

    @cached_property
    def answer_set(self) -> int:
        return self.index.set_of(self.answers)

    @cached_property
    def guess_set(self) -> int:
        """The words that a bot may play whether or not they fit the clues."""
        if self.guess_list is None:
            return self.index.everything ^ self.index.set_of(self.unlisted)
        listed = self.index.set_of(self.guess_list)
        return listed if self.answers_must_fit else listed | self.answer_set

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same words, answers, weights and guess list."""
        content = "\n".join((" ".join(self.words), " ".join(self.answers)))
        if max(weights := self.prior.weigh(self.answers)) > 1:
            content += f"\n{weights}"
        if self.guess_list is not None:
            content += f"\n{' '.join(sorted(self.guess_list))}."
            content += " must fit" * self.answers_must_fit
        return hashlib.sha256(content.encode()).hexdigest()[:32]


@lru_cache(maxsize=16)  # a game is replayed often, and an index is slow to build
def _with_unlisted(old: Lexicon, new: frozenset[str]) -> Lexicon:
    return replace(old, words=tuple(sorted((*old.words, *new))), unlisted=old.unlisted | new)
