"""What every layout yields, and what it is asked for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scoredle.errors import WordListError
from scoredle.phrases import listing, quoted

TITLE = "title or header"

ANSWER_NAMES = frozenset("answer answers solution solutions target targets".split())
WORD_NAMES = ANSWER_NAMES | frozenset(
    """word words wordlist guess guesses allowed valid dictionary entry entries lemma term token
    spelling wort wörter mot mots palabra palabras palavra parola woord ord kelime слово""".split()
)


class Request(NamedTuple):
    """The file's name for messages, the column that the user chose, and the list's purpose."""

    name: str
    column: str | None = None
    answers: bool = False


@dataclass
class Listing:
    """Entries as written, each with its line (0 if unknown) and the cells beside it, by heading."""

    entries: Sequence[str]
    lines: Sequence[int]
    beside: dict[str, Sequence[str]] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


def name_parts(name: str) -> set[str]:
    """The words in a heading or an identifier: VALID_GUESSES, validGuesses, "Valid guesses"."""
    spaced = "".join(
        f" {sign}" if sign.isupper() and before.islower() else sign if sign.isalpha() else " "
        for before, sign in zip(" " + name, name, strict=False)
    )
    return set(spaced.lower().split())


def chosen_column(names: Sequence[str], request: Request) -> int | None:
    """The column that `--column` names or numbers, if it is one of these."""
    wanted = (request.column or "").casefold()
    for spellings in (
        [name.casefold() for name in names],
        list(map(str, range(1, len(names) + 1))),
    ):
        if wanted and wanted in spellings:
            return spellings.index(wanted)
    return None


def ambiguity(request: Request, kind: str, names: Sequence[str]) -> WordListError:
    choices = listing(map(quoted, names[:6]), "or")
    if request.column:
        return WordListError(
            f"{request.name} has no {kind} {quoted(request.column)}: try {choices}"
        )
    return WordListError(
        f"{request.name} has several {kind}s of words: choose {choices}", setting="column"
    )
