"""Wordle with the words left after each guess, bots, an exact solver and game reviews.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from scoredle.errors import (
    ClusterError,
    ContradictionError,
    GameOverError,
    IllegalGuessError,
    PatternError,
    ScoredleError,
    ShareError,
    StorageError,
    TooLargeError,
    TreeFileError,
    WordError,
    WordListError,
)

if TYPE_CHECKING:
    from scoredle.analysis.board_reviews import review_boards
    from scoredle.analysis.grading import grade
    from scoredle.analysis.hints import hint, nudges
    from scoredle.analysis.reviews import review
    from scoredle.analysis.share_review import review_share
    from scoredle.analysis.share_writing import share_text
    from scoredle.bots.adversary import solve_adversary
    from scoredle.bots.openers.ranking import rank_openers
    from scoredle.bots.simulator import simulate
    from scoredle.bots.solver import solve
    from scoredle.bots.tree_writing import write_tree
    from scoredle.bots.verification import verify
    from scoredle.game.adversary import Adversary
    from scoredle.game.boards import Boards, MultiGame
    from scoredle.game.corrections import corrections
    from scoredle.game.position import Position
    from scoredle.game.puzzles import daily_answer
    from scoredle.game.scoredle import Game, Scoredle
    from scoredle.rules.patterns import LetterStatus
    from scoredle.storage.archive import Archive
    from scoredle.words.choice import load_dictionary
    from scoredle.words.dictionary import Dictionary
    from scoredle.words.summary import describe_words

__version__ = "0.1.0"
__all__ = [
    "Adversary",
    "Archive",
    "Boards",
    "ClusterError",
    "ContradictionError",
    "Dictionary",
    "Game",
    "GameOverError",
    "IllegalGuessError",
    "LetterStatus",
    "MultiGame",
    "PatternError",
    "Position",
    "Scoredle",
    "ScoredleError",
    "ShareError",
    "StorageError",
    "TooLargeError",
    "TreeFileError",
    "WordError",
    "WordListError",
    "corrections",
    "daily_answer",
    "describe_words",
    "grade",
    "hint",
    "load_dictionary",
    "nudges",
    "rank_openers",
    "review",
    "review_boards",
    "review_share",
    "share_text",
    "simulate",
    "solve",
    "solve_adversary",
    "verify",
    "write_tree",
]

# Names load on first use: some need NumPy and Numba, which take half a second.
_MODULES = {
    "Adversary": "game.adversary",
    "Archive": "storage.archive",
    "Boards": "game.boards",
    "Dictionary": "words.dictionary",
    "Game": "game.scoredle",
    "LetterStatus": "rules.patterns",
    "MultiGame": "game.boards",
    "Position": "game.position",
    "Scoredle": "game.scoredle",
    "corrections": "game.corrections",
    "daily_answer": "game.puzzles",
    "describe_words": "words.summary",
    "grade": "analysis.grading",
    "hint": "analysis.hints",
    "load_dictionary": "words.choice",
    "nudges": "analysis.hints",
    "rank_openers": "bots.openers.ranking",
    "review": "analysis.reviews",
    "review_boards": "analysis.board_reviews",
    "review_share": "analysis.share_review",
    "share_text": "analysis.share_writing",
    "simulate": "bots.simulator",
    "solve": "bots.solver",
    "solve_adversary": "bots.adversary",
    "verify": "bots.verification",
    "write_tree": "bots.tree_writing",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'scoredle' has no attribute {name!r}")
        return getattr(import_module(f"scoredle.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
