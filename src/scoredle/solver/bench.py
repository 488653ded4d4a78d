"""Fixed positions whose single-threaded node count is the search's fingerprint."""

from collections.abc import Iterator

from scoredle.game.position import Position
from scoredle.solver.solutions import Solution, solve
from scoredle.words.dictionary import Dictionary

_POSITIONS = (  # word list, mode, guesses allowed, clues, forced guess
    ("original", "normal", 6, "", "salet"),
    ("nyt", "normal", 6, "raise=NNNNN", None),
    ("nyt", "normal", 4, "house=NNNNY", None),
    ("nyt", "hard", 6, "ghost=YNNNN", "raged"),
    ("nyt", "hard", 6, "house=NNNNG", None),
    ("nyt-2309", "strict", 6, "audio=YNNNN", None),
)


def run_bench() -> Iterator[tuple[Position, Solution]]:
    for words, mode, max_guesses, clues, guess in _POSITIONS:
        dictionary = Dictionary.builtin(words)
        position = Position(dictionary, clues.split(), mode=mode, max_guesses=max_guesses)
        yield position, solve(position, guess, threads=1)
