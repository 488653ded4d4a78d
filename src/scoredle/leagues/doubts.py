"""What an organiser should look at: two results for one game, and two names for one player."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import combinations

from scoredle.importers.chats.messages import Trust
from scoredle.leagues.games import Players, Scorecard, score_of
from scoredle.leagues.records import Lookalike, ScoreConflict

_KEENEST, _ALIKE = 200, 0.75


def conflicts(cards: Mapping[str, Scorecard], players: Players) -> list[ScoreConflict]:
    """Among the games of `players`, the latest first. A correction has settled its own."""
    found = []
    for name, games in players.items():
        for puzzle in (puzzle for puzzle in games if cards[name][puzzle][1:]):
            first, *_ = results = cards[name][puzzle]
            scores = {score_of(one.game) for one in results if one.trust is not Trust.LATE}
            if len(scores) > 1 and first.trust is not Trust.CORRECTED:
                found.append(
                    ScoreConflict(name, puzzle, tuple(sorted(scores)), score_of(first.game))
                )
    return sorted(found, key=lambda one: (-one.puzzle, one.name))


def lookalikes(players: Players) -> Iterator[Lookalike]:
    """Names that differ only in case, or look alike and never play on the same day."""
    names = sorted(players, key=lambda name: (-len(players[name]), name))[:_KEENEST]
    for other, name in combinations(names, 2):
        short, long = sorted((name.casefold(), other.casefold()), key=len)
        if short == long or (
            players[name].keys().isdisjoint(players[other]) and _alike(short, long)
        ):
            yield Lookalike(name, other)


def _alike(short: str, long: str) -> bool:
    """Phone numbers all look alike, so only the same digits count."""
    digits = ["".join(filter(str.isdigit, name)) for name in (short, long)]
    if all(digits):
        return digits[0][-9:] == digits[1][-9:] and len(digits[0]) > 6
    is_part = short in long.split() or (len(short) > 2 and long.startswith(short))
    return is_part or SequenceMatcher(None, short, long).ratio() >= _ALIKE
