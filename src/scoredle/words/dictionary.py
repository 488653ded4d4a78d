"""The words that may be played, and those that may be the answer."""

import reprlib
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from typing import Any

from scoredle.errors import ArgumentError, WordError, WordListError, expect
from scoredle.files import FilePath
from scoredle.phrases import listing
from scoredle.rules.letters import MAX_LENGTH, MIN_LENGTH, USUAL_LENGTH, Spelling, word_length
from scoredle.words.builtin import COMMON_LISTS, DEFAULT_LIST, read_builtin, read_data, read_numbers
from scoredle.words.calendar import Calendar, as_day
from scoredle.words.history import History
from scoredle.words.languages import LANGUAGES
from scoredle.words.lexicon import Lexicon
from scoredle.words.priors import COMMON, FLAT, Prior, Weight, make_prior
from scoredle.words.readers.lists import Reading, Report, WordList, check_size, read_word_list

_FIRST_ANSWERS_WEIGHT = 5


class Dictionary:
    """An unchanging list of playable words of one length, some or all of them possible answers.

    Without `answers`, every word may be the answer. An answer is always playable. Words, and
    guesses typed later, are put in lower case by the rules of `language`, and lose their accents
    if `fold_accents`. Raises WordListError if there is no word, or the lengths differ.
    """

    def __init__(
        self,
        words: Iterable[str],
        answers: Iterable[str] | None = None,
        *,
        name: str = "custom",
        language: str | None = None,
        fold_accents: bool = False,
    ) -> None:
        self._fill(words, answers, name, Spelling(language, fold_accents))

    def _fill(
        self, words: Iterable[str], answers: Iterable[str] | None, name: str, spelling: Spelling
    ) -> "Dictionary":
        entries = words_in(words)
        answer_entries = entries if answers is None else words_in(answers)
        first = [*entries[:1], *answer_entries[:1], ""][0]
        self.name, self.length = name, word_length(spelling.normalise(first))
        self._reports: tuple[Report, ...] = ()
        likely = self._read(answer_entries, spelling)
        playable = likely if answers is None else self._read([*entries, *likely], spelling)
        self.lexicon = Lexicon(name, spelling, self.length, playable, likely)
        return self

    @property
    def words(self) -> tuple[str, ...]:
        return self.lexicon.words

    @property
    def answers(self) -> tuple[str, ...]:
        return self.lexicon.answers

    @property
    def prior(self) -> Prior:
        return self.lexicon.prior

    @staticmethod
    def builtin(name: str = DEFAULT_LIST, length: int = USUAL_LENGTH) -> "Dictionary":
        """`nyt`, `nyt-2309`, `original`, `es`, `pt`, `fr`, `de`, or `english` (4 to 11 letters)."""
        return _builtin(name, length)

    @staticmethod
    def from_file(
        path: FilePath,
        *,
        length: int | None = None,
        encoding: str | None = None,
        column: str | None = None,
        language: str | None = None,
        fold_accents: bool = False,
        skip_names: bool = False,
    ) -> "Dictionary":
        """The words in a file, each playable and a possible answer.

        A file with several word lengths gives those of five letters, unless `length` is given.
        Malformed entries are skipped, with a warning to the `scoredle` logger.
        """
        reading = Reading(Spelling(language, fold_accents), encoding, column, skip_names)
        return from_list(read_word_list(path, length, reading), reading)

    def with_answers(self, answers: Iterable[str], *, name: str = "custom") -> "Dictionary":
        """The same playable words with another answer list, all of it equally likely."""
        likely = self._read(words_in(answers), self.lexicon.spelling)
        other = self._with(answers=likely, prior=FLAT, history=None)
        other.name = f"{self.name}+{name}"
        return other

    def with_prior(self, weights: Mapping[str, Weight], *, name: str = "custom") -> "Dictionary":
        """The same playable words, with these answers, as likely as their positive weights say."""
        if isinstance(weights, str):
            raise ArgumentError("`weights` maps words to numbers: `load_dictionary` takes a name")
        spelled: dict[str, Weight] = {
            self.lexicon.spelling.normalise(w): weights[w] for w in weights
        }
        if len(spelled) < len(weights):
            raise WordListError(f"The prior {name} has a word twice, in different spellings")
        return self.with_answers(spelled, name=name)._with(prior=make_prior(name, spelled))

    def with_guess_list(self, words: Iterable[str]) -> "Dictionary":
        """The same, but the bots play only these words and the answers. A player may play any."""
        listed = frozenset(map(self.lookup, words_in(words)))
        return self._with(guess_list=listed, answers_must_fit=False)

    def with_history(
        self,
        used: Iterable[str | tuple[str, date | None]] = (),
        *,
        calendar: Calendar | None = None,
        day: date | None = None,
    ) -> "Dictionary":
        """The list `nyt` with the prior `history`.

        `used` adds answers later than the built-in ones, each alone or with its date. With a
        `calendar`, the prior follows the recent puzzles. It knows only the answers before `day`,
        which with a calendar is today by default.
        """
        is_nyt = (self.name, self.answers) == (DEFAULT_LIST, Dictionary.builtin().answers)
        if not (is_nyt or self.lexicon.history):
            raise WordListError(
                f"The prior history is for the word list nyt, not for {self.name}", setting="words"
            )
        old = self.lexicon.history or History()
        pairs = [(entry, None) if isinstance(entry, str) else entry for entry in used]
        later = tuple(
            (self.lexicon.spelling.read_word(word, self.length), when) for word, when in pairs
        )
        calendar = old.calendar if calendar is None else expect(calendar, Calendar, "calendar")
        return self._under(History(later + old.later, calendar, as_day(day) if day else old.day))

    def __contains__(self, word: str) -> bool:
        return self.lexicon.spelling.normalise(word) in self.lexicon.index.number_of

    def __eq__(self, other: object) -> bool:
        """Names do not matter: only the words, the answers, their weights and the spelling."""
        if not isinstance(other, Dictionary):
            return NotImplemented
        ours, theirs = self.lexicon, other.lexicon
        return (ours.fingerprint, ours.spelling) == (theirs.fingerprint, theirs.spelling)

    def __hash__(self) -> int:
        return hash(self.lexicon.fingerprint)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Dictionary {self.name}: {len(self):,} words, {len(self.answers):,} answers>"

    @property
    def alphabet(self) -> tuple[str, ...]:
        """The letters that the words use, sorted."""
        return tuple(self.lexicon.index.contains)

    def lookup(self, text: str) -> str:
        """A typed word as the dictionary spells it. Raises WordError if it is not there."""
        if expect(text, str, "word") in self.lexicon.index.number_of:
            return str(text)
        word = self.lexicon.as_listed(self.lexicon.spelling.read_word(text, self.length))
        if word not in self.lexicon.index.number_of:
            raise WordError(f"{self.capitals(word)} is not in the word list ({self.name})")
        return word

    def capitals(self, word: str) -> str:
        """A word in upper case by the list's own rules, letter for letter."""
        return self.lexicon.spelling.capitals(word)

    def weights(self, words: Iterable[str]) -> list[int]:
        """The prior's weight of each word. All weigh 1 without a prior, or outside the answers."""
        return self.prior.weigh(words)

    def _under(self, history: History, answer: str | None = None) -> "Dictionary":
        prior = history.prior(answer)
        return self._with(answers=tuple(sorted(prior.weights or ())), prior=prior, history=history)

    def _with(self, **changes: Any) -> "Dictionary":
        """A copy with other fields in its lexicon. New answers become playable."""
        other, lexicon = copy(self), replace(self.lexicon, **changes)
        if missing := set(lexicon.answers).difference(self.words):
            lexicon = replace(lexicon, words=self._read([*self.words, *missing], lexicon.spelling))
        elif "index" in vars(self.lexicon):  # it is slow to build
            vars(lexicon)["index"] = self.lexicon.index
        other.lexicon = lexicon
        return other

    def _read(self, entries: list[str], spelling: Spelling) -> tuple[str, ...]:
        if not entries:
            raise WordListError(f"The word list {self.name} has no answers")
        if not MIN_LENGTH <= self.length <= MAX_LENGTH:
            raise WordListError(
                f"Words have {MIN_LENGTH} to {MAX_LENGTH} letters, "
                f"but those of {self.name} have {self.length}"
            )
        try:
            words = dict.fromkeys(spelling.read_words(entries, self.length))
        except WordError as error:
            raise WordListError(f"In the word list {self.name}, {error}") from None
        check_size(len(words), self.name)
        return tuple(sorted(words))  # quick, as a dict keeps sorted input in order


def or_default(dictionary: Dictionary | None) -> Dictionary:
    if dictionary is None:
        return Dictionary.builtin()
    advice = ': name a list as Dictionary.builtin("nyt"), and give clues or guesses separately'
    return expect(dictionary, Dictionary, "dictionary", advice)


def words_in(words: Iterable[str]) -> list[str]:
    """An argument that should be several words. One text would be taken letter by letter."""
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise ArgumentError(f"Give a list of words, not {reprlib.repr(words)}")
    listed = list(words)
    if not all(issubclass(kind, str) for kind in set(map(type, listed))):
        raise ArgumentError(f"Give each word as text, not {reprlib.repr(listed)}")
    return listed


def spelled_as(
    spelling: Spelling, words: Iterable[str], answers: Iterable[str] | None, name: str
) -> Dictionary:
    return Dictionary.__new__(Dictionary)._fill(words, answers, name, spelling)


def from_list(source: WordList, reading: Reading) -> Dictionary:
    words = source.word_of.values()
    return noting(spelled_as(reading.spelling, words, None, source.report.name), source)


def noting(dictionary: Dictionary, source: WordList) -> Dictionary:
    """Keep the report on a file that a new dictionary was made from, and warn of it."""
    dictionary._reports += (source.report,)
    source.report.warn()
    return dictionary


def with_common(dictionary: Dictionary) -> Dictionary:
    """A built-in list with its prior `common`."""
    name = dictionary.name
    if name not in COMMON_LISTS or dictionary.answers != Dictionary.builtin(name).answers:
        raise WordListError(
            f"The prior common is for the word list {listing(COMMON_LISTS, 'or')}, not for {name}",
            setting="words",
        )
    return _with_common(dictionary)


@lru_cache(maxsize=8)
def _with_common(builtin: Dictionary) -> Dictionary:
    if builtin.name in LANGUAGES:
        note, weights = "commoner words are likelier", read_numbers(f"{builtin.name}/answers")
    else:
        first = dict.fromkeys(read_data("nyt-2309-answers"), _FIRST_ANSWERS_WEIGHT)
        note = (
            f"each of Wordle's first answers is {_FIRST_ANSWERS_WEIGHT} times as likely "
            "as a later one"
        )
        weights = {word: first.get(word, 1) for word in builtin.answers}
    return builtin._with(prior=Prior(COMMON, note, weights))


def has_usual_guesses(dictionary: Dictionary) -> bool:
    """Whether the bots have the words that they have unless a user says otherwise."""
    lexicon = dictionary.lexicon
    usual = Dictionary.builtin(lexicon.base_name).lexicon.guess_list if lexicon.language else None
    return lexicon.guess_list == usual


def usual_answers(dictionary: Dictionary) -> tuple[str, ...]:
    """The answers that Scoredle's own puzzles are drawn from. No calendar changes them."""
    return Dictionary.builtin().answers if dictionary.lexicon.history else dictionary.answers


def before_day(dictionary: Dictionary, day: date | None, answer: str | None = None) -> Dictionary:
    """As it stood before a day's game, whose `answer` may be known."""
    history = dictionary.lexicon.history
    return dictionary._under(replace(history, day=day), answer) if history and day else dictionary


def with_played(dictionary: Dictionary, texts: Iterable[str]) -> Dictionary:
    """Another language's games allow words that our list lacks, so those become playable."""
    if not (lexicon := dictionary.lexicon).language:
        return dictionary
    words = (lexicon.spelling.normalise(text) for text in texts if isinstance(text, str))
    if not (new := set(filter(lexicon.admits, words))):
        return dictionary
    other = copy(dictionary)
    other.lexicon = lexicon.with_unlisted(frozenset(new))
    return other


def played_word(dictionary: Dictionary, text: str) -> str:
    """`lookup` for a word that was played elsewhere."""
    return with_played(dictionary, [text]).lookup(text)


def with_likely(dictionary: Dictionary, words: Iterable[str]) -> Dictionary:
    """With some more likely words, which weigh as little as any."""
    index, likely = dictionary.lexicon.index, dictionary.lexicon.answer_set
    if not (added := [word for word in words if not likely >> index.number_of[word] & 1]):
        return dictionary
    prior = dictionary.prior
    answers = dictionary._read([*dictionary.answers, *added], dictionary.lexicon.spelling)
    if prior.weights:
        lightest = dict.fromkeys(added, min(prior.weights.values()))
        prior = replace(prior, weights={**prior.weights, **lightest})
    return dictionary._with(answers=answers, prior=prior)


@cache
def _builtin(name: str, length: int) -> Dictionary:
    (words, answers), language = read_builtin(name, length), LANGUAGES.get(name)
    if language is None:
        return Dictionary(words, answers, name=name)
    # The games refuse many of a dictionary's words, but few of the likely ones.
    found = spelled_as(language.spelling, words, answers, name)
    return found._with(language=language, guess_list=frozenset(answers))
