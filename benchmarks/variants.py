"""Several boards and the adversary: python benchmarks/variants.py"""

from functools import cache

from scoredle import Boards, Dictionary, Position, hint, simulate
from scoredle.trees.games import Strategy

from timing import row, scoredle

BOARDS, GAMES, SEED = 4, 1000, 1
COMMANDS = (
    "hint --boards 4",
    "hint --boards 4 mummy=NNNNN,NNNNN,NNNNN,NNNNN",
    "solve --adversary --words original",
    "solve --adversary --words nyt",
)


def one_after_another(dictionary: Dictionary) -> Strategy:
    """The single-board bot on the first open board, knowing all that the board has shown."""

    @cache
    def best_guess(clues: tuple[tuple[str, str], ...]) -> str:
        board = Position(dictionary, clues, max_guesses=len(clues) + 6)
        return hint(board, top=1).suggestions[0].guess

    return lambda position: best_guess(next(one for one in position.boards if not one.won).clues)


def main() -> None:
    dictionary = Dictionary.builtin("nyt-2309")
    bots: dict[str, str | Strategy] = {
        "all boards at once": "optimal",
        "one board after another": one_after_another(dictionary),
    }
    row("Bot", "Mean", "Standard error", "Won")
    row(*["---"] * 4)
    for name, bot in bots.items():
        result = simulate(Boards(BOARDS, dictionary), bot, games=GAMES, seed=SEED)
        won = 1 - result.losses / GAMES
        row(name, f"{result.mean:.3f}", f"{result.standard_error:.3f}", f"{won:.1%}")
    print()
    for command in COMMANDS:
        row(f"`{command}`", f"{scoredle(command, repeats=5).seconds:.2f} s")


if __name__ == "__main__":
    main()
