"""Where drills come from: rows that the player, or the crowd, played clearly worse than need be."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scoredle.bots.crowd import crowd_for
from scoredle.game.position import Position, groups_after
from scoredle.reviews.drills import NEAR_ENOUGH, Theme, proving, solution, theme_of
from scoredle.reviews.situations import are_mostly_doubles, keeps_lit_letters, why_ruled_out
from scoredle.reviews.verdicts import SHOWN_RISK
from scoredle.rules.patterns import is_win, score
from scoredle.solver.limits import Limits
from scoredle.words.familiar import by_usage, familiar_words

_CLEARLY_WORSE = 0.15  # guesses
_MOST_GAMES = 1500  # of the crowd, to find a theme's drills in
_FEWEST, _MOST = 3, 150  # likely words in such a drill
_TEMPTING = 8  # words that come to mind after an opener


class Row(NamedTuple):
    """A position, and guesses that a player might make there."""

    position: Position
    tempting: Sequence[str]
    theme: Theme
    own: bool = False


def rows_of(start: Position, guesses: Sequence[str], answer: str) -> Iterator[Row]:
    """The later rows of one of the player's games."""
    position = start
    for guess in guesses:
        if position.clues and not position.widened:
            yield Row(position, [guess], theme_of(position, guess), own=True)
        position = position.after(guess, score(guess, answer))


def crowds_rows(start: Position, theme: Theme, rng: random.Random) -> Iterator[Row]:
    """Rows of made-up games, but for slips, which tempt nobody who is paying attention."""
    crowd, known = crowd_for(start.dictionary, ()), familiar_words(start.dictionary)
    for answer in rng.choices(start.candidates, k=_MOST_GAMES):
        position = start
        while position.likely_count >= _FEWEST and position.guesses_left > 1:
            if (guess := crowd.guess(position, rng)) not in known:
                break
            if position.clues and position.likely_count <= _MOST:
                is_slip = why_ruled_out(position, guess) and keeps_lit_letters(position, guess)
                is_typical = theme is not Theme.DOUBLE or are_mostly_doubles(position)
                if theme_of(position, guess) is theme and is_typical and not is_slip:
                    yield Row(position, [guess], theme)
            if guess == answer:
                break
            position = position.after(guess, score(guess, answer))


def rows_after(start: Position, opener: str) -> Iterator[Row]:
    """The commonest colours first. The commonest words that fit them are the tempting ones."""
    groups, known = groups_after(start, opener), familiar_words(start.dictionary)
    for pattern in sorted(groups, key=lambda pattern: (-len(groups[pattern]), pattern)):
        if not is_win(pattern):
            position = start.after(opener, pattern)
            words = by_usage(start.dictionary, known.intersection(position.valid))
            yield Row(position, words[:_TEMPTING], Theme.OPENER)


def worth_drilling(rows: Iterable[Row], limits: Limits) -> Iterator[Row]:
    """Those whose solution is proven to be clearly better than a tempting guess."""
    for row in rows:
        if limits.should_stop() or not limits.budget.left:
            return
        if _is_instructive(row, limits):
            yield row


def _is_instructive(row: Row, limits: Limits) -> bool:
    position, analysis = row.position, proving(row.position, limits)
    if not (best := solution(analysis, position)) or not best.as_best.exact:
        return False
    for guess in row.tempting:
        is_alike = (guess in position.candidates) == (best.guess in position.candidates)
        if guess == best.guess or (row.theme is Theme.PROBE and is_alike and not row.own):
            continue
        played = analysis.played(position, guess)
        loss, risk = (
            played.cost.mean - best.cost.mean,
            best.cost.win_chance - played.cost.win_chance,
        )
        # No second guess is far behind while hundreds of words are left.
        enough = 2 * NEAR_ENOUGH if row.theme is Theme.OPENER else _CLEARLY_WORSE
        if played.bounds.exact and (loss > enough or risk > SHOWN_RISK):
            return True
    return False
