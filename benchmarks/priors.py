"""Bots under the prior `history`: python benchmarks/priors.py"""

from scoredle import Dictionary, Position, hint, simulate, solve
from scoredle.trees.tree import PlayedGame, cost_of

from timing import row


def report(name: str, games: tuple[PlayedGame, ...], position: Position) -> None:
    losses, total, weight = cost_of(games, position.dictionary)
    opener = games[0].guesses[0].upper()
    row(position.mode, name, opener, f"{total / weight:.4f}", f"{losses / weight:.3%}")


def main() -> None:
    nyt = Dictionary.builtin()
    row("Mode", "Bot", "Opener", "Weighted mean", "Lost")
    row(*["---"] * 5)
    for mode in ("normal", "hard"):
        position = Position(nyt.with_history(), mode=mode)
        report("optimal for equal weights", simulate(Position(nyt, mode=mode)).played, position)
        report("weighted entropy", simulate(position, "entropy").played, position)
        report("weighted optimal", simulate(position).played, position)
        # With guesses to spare no game is ever lost, so nothing is spent on guarding rare words.
        carefree = Position(position.dictionary, mode=mode, max_guesses=20)
        solutions = (solve(carefree, one.guess, tree=True) for one in hint(position).suggestions)
        best = min(solutions, key=lambda solution: solution.mean)
        report("the same five best openers, with no guess limit", best.tree or (), position)


if __name__ == "__main__":
    main()
