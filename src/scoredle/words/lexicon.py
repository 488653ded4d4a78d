"""All that the other packages may know of a dictionary."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from scoredle.rules.letters import Spelling
from scoredle.words.history import History
from scoredle.words.index import WordIndex, index_of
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

    def __getstate__(self) -> dict[str, object]:
        return {name: part for name, part in vars(self).items() if name != "index"}

    def shares_words_with(self, name: str) -> bool:
        """Whether the list of this name has the same playable words, whatever its answers."""
        return name == self.base_name or name.startswith(f"{self.base_name}+")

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
            return self.index.everything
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
