"""Letting a strategy play."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from scoredle.game.boards import AnyPosition, after_patterns
from scoredle.game.position import Position
from scoredle.rules.modes import why_illegal
from scoredle.rules.patterns import is_win, score
from scoredle.trees.tree import PlayedGame, Tree

Strategy = Callable[[Any], str]  # from the kind of position that it is for
Answers = tuple[str, ...]  # one for each board


def play_all(
    start: AnyPosition, choose: Strategy, games: list[Answers], opening: Sequence[str] = ()
) -> Iterator[tuple[Answers, tuple[str, ...]]]:
    """Each game with its guesses. All are played at once, and part only where patterns differ."""
    pending: list[tuple[AnyPosition, list[Answers], tuple[str, ...]]] = [(start, games, ())]
    while pending:
        position, group, earlier = pending.pop()
        guess = _fixed_word(position, opening, earlier) or position.check_guess(choose(position))
        unsolved = [number for number, board in enumerate(position.boards) if not board.won]
        guesses, groups = (*earlier, guess), defaultdict(list)
        for answers in group:
            groups[tuple([score(guess, answers[number]) for number in unsolved])].append(answers)
        for patterns, alike in groups.items():
            if all(map(is_win, patterns)) or position.guesses_left == 1:
                yield from ((answers, guesses) for answers in alike)
            else:
                pending.append((after_patterns(position, guess, patterns), alike, guesses))


def _fixed_word(
    position: AnyPosition, opening: Sequence[str], earlier: Sequence[str]
) -> str | None:
    """The opening's next word. It is over once the mode has forbidden one."""
    if len(earlier) >= len(opening) or tuple(opening[: len(earlier)]) != earlier:
        return None
    word = opening[len(earlier)]
    return None if earlier and why_illegal(word, position.clues, position.mode) else word


def play_tree(start: Position, choose: Strategy, opening: Sequence[str] = ()) -> Tree:
    games = play_all(start, choose, [(answer,) for answer in start.candidates], opening)
    return Tree(PlayedGame(answer, guesses) for (answer,), guesses in sorted(games))
