"""A game as it is saved: its rules, its words and its day."""

import os
import re
from dataclasses import KW_ONLY, field
from datetime import date

from scoredle.errors import ScoredleError
from scoredle.game.match import Match
from scoredle.game.variants import Variant
from scoredle.phrases import listing, plural, quoted
from scoredle.results import result
from scoredle.rules.letters import is_word, word_length
from scoredle.words.dictionary import Dictionary, with_played

PRACTICE, DAILY, NYT = "practice", "daily", "nyt"
ELSEWHERE = "elsewhere"  # a day's puzzle in another language
PLAYING, WON, LOST = "playing", "won", "lost"

EXPORT_FORMAT = "scoredle-games"
# No log or table of scores has such columns.
EXPORT_MARK = re.compile(rf"(?im){EXPORT_FORMAT}|^(?=.*\bvariant\b).*\b(prior|max.guesses)\b")


@result
class SavedGame:
    """`day` is the local date. `loss` and `luck` are known once the game has been graded.

    A game against the adversary has no answer until it is won.
    """

    _: KW_ONLY
    id: str = field(default_factory=lambda: os.urandom(12).hex())
    day: date
    kind: str
    variant: str
    words: str
    length: int
    mode: str
    max_guesses: int
    prior: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    status: str
    loss: float | None = None
    luck: float | None = None


def past_puzzle_id(puzzle: int) -> str:
    """A past puzzle is played as practice. Its id has its number, so that exports carry that."""
    return f"past-{puzzle}-{os.urandom(8).hex()}"


def past_puzzle(game: SavedGame) -> int | None:
    found = re.match(r"past-([0-9]{1,5})-", game.id)
    return int(found[1]) if found else None


def status_of(won: bool, over: bool) -> str:
    return WON if won else LOST if over else PLAYING


def record_of(game: Match, kind: str, day: date) -> SavedGame:
    dictionary = game.position.dictionary
    return SavedGame(
        day=day,
        kind=kind,
        variant=Variant.of(game).name,
        words=dictionary.name,
        length=dictionary.length,
        mode=game.mode,
        max_guesses=game.max_guesses,
        prior=dictionary.prior.name,
        answers=game.answers,
        guesses=tuple(game.words_guessed),
        status=status_of(game.won, game.over),
    )


def replay(saved: SavedGame, dictionary: Dictionary) -> Match:
    variant = Variant.named(saved.variant)
    dictionary = with_played(dictionary, saved.answers + saved.guesses)
    start = variant.start(dictionary, saved.mode, None if variant.adversary else saved.max_guesses)
    if not all(word in dictionary for word in saved.answers + saved.guesses):
        raise ScoredleError(f"This game was begun with another word list named {saved.words}")
    game = variant.game(start, saved.answers)
    for guess in saved.guesses:
        game.guess_and_check_word(guess)
    return game


def why_inconsistent(saved: SavedGame) -> str | None:
    """What is wrong with a game from outside, or None."""
    words = saved.answers + saved.guesses
    if odd := [word for word in words if not is_word(word) or word_length(word) != saved.length]:
        return f"{listing(map(quoted, odd[:3]))} must be {saved.length} letters"
    won = bool(saved.answers) and set(saved.answers) <= set(saved.guesses)
    if won and set(saved.answers) <= set(saved.guesses[:-1]):
        return "the guesses go on after the win"
    status = status_of(won, len(saved.guesses) == saved.max_guesses)
    if status != saved.status or len(saved.guesses) > saved.max_guesses:
        return f"these guesses do not make a game that is {saved.status}"
    variant = Variant.named(saved.variant)
    if saved.kind in (NYT, ELSEWHERE) and variant != Variant():
        return f"a game that was not played here cannot be of the variant {saved.variant}"
    wanted = int(won) if variant.adversary else variant.boards
    if len(saved.answers) != wanted:
        return f"it needs {plural(wanted, 'answer')}, not {len(saved.answers)}"
    return None


def was_played_on(game: SavedGame, dictionary: Dictionary) -> bool:
    words = game.guesses + game.answers
    return (
        dictionary.lexicon.shares_words_with(game.words)
        and all(word in dictionary or dictionary.lexicon.admits(word) for word in words)
        and why_inconsistent(game) is None  # an earlier version imported some that are not sound
    )
