"""The one record of a game that was played elsewhere, whoever reports it."""

from collections.abc import Iterable
from dataclasses import dataclass

from scoredle.rules.clues import Clue
from scoredle.rules.patterns import read_pattern
from scoredle.words.dictionary import words_in


@dataclass(frozen=True)
class GameRecord:
    """What a player, a share, a picture, a chat or a log says of a game. None is "not said".

    A row's word, or its colours, are empty where they were not given. Nothing here has been
    checked against the rules: a review does that.
    """

    rows: tuple[Clue, ...] = ()
    answer: str | None = None
    puzzle: int | None = None
    mode: str | None = None
    max_guesses: int | None = None

    @property
    def guesses(self) -> tuple[str, ...]:
        """Empty unless every row has its word."""
        words = tuple(row.guess for row in self.rows)
        return words if all(words) else ()

    @property
    def words(self) -> tuple[str, ...]:
        """All that it names."""
        return tuple(filter(None, (*(row.guess for row in self.rows), self.answer)))

    @property
    def patterns(self) -> tuple[str, ...]:
        """Empty unless every row has its colours."""
        patterns = tuple(row.pattern for row in self.rows)
        return patterns if all(patterns) else ()


def typed_rows(texts: Iterable[str | Clue], length: int) -> tuple[Clue, ...]:
    """Rows as people type them: a word, or a clue such as crane=NNYNG."""
    is_list = isinstance(texts, list | tuple)
    typed = [str(one) if isinstance(one, Clue) else one for one in texts] if is_list else texts
    rows = []
    for text in words_in(typed):  # type: ignore[arg-type]
        guess, equals, colours = text.partition("=")
        rows.append(Clue(guess, read_pattern(colours, length) if equals else ""))
    return tuple(rows)
