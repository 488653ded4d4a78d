"""Estimates for positions too large to search: what the entropy bot achieves there."""

from functools import partial

from scoredle.bots.games import PlayedGame, play_all
from scoredle.bots.greedy import MEASURES, best_guess, rank_guesses
from scoredle.game.position import Position


def promising_guesses(position: Position, top: int, threads: int | None) -> list[str]:
    return [one.guess for one in rank_guesses(position, MEASURES["entropy"], top, threads)]


def play_out(position: Position, guess: str, threads: int | None) -> list[PlayedGame]:
    """The entropy bot's game against each candidate, after it is made to play `guess`."""
    choose = partial(best_guess, measure=MEASURES["entropy"], threads=threads)
    return list(play_all(position, choose, list(position.candidates), guess))
