"""What saved games add up to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby
from statistics import fmean

from scoredle.game.saved import LOST, PRACTICE, WON, SavedGame
from scoredle.results import result
from scoredle.training.game_grades import GameGrade


@result
class Month:
    """The means of the games graded in one month, such as "2026-01"."""

    month: str
    games: int
    loss: float
    luck: float
    skill: float | None
    luck_score: float | None


@result
class Streak:
    streak: int
    best_streak: int


@result
class Statistics:
    """Over finished games. A streak counts days in a row with a daily or NYT puzzle won."""

    played: int
    won: int
    streak: int
    best_streak: int
    distribution: dict[int, int]
    mean_loss: float | None
    mean_luck: float | None
    months: tuple[Month, ...]
    mean: float | None  # guesses, over the games won
    streaks: dict[str, Streak]  # by list: "nyt", "english-7"
    skill: float | None  # these two are means of the games that have been graded here
    luck_score: float | None


def summarise(
    finished: Sequence[SavedGame], grades: Mapping[str, GameGrade], today: date
) -> Statistics:
    wins = Counter(len(game.guesses) for game in finished if game.status == WON)
    graded = [game for game in finished if game.loss is not None]
    months = groupby(sorted(graded, key=lambda game: game.day), lambda game: str(game.day)[:7])
    overall = _month("", graded, grades) if graded else None
    puzzles = sorted((game for game in finished if game.kind != PRACTICE), key=_list_of)
    streak, best_streak = _streaks(puzzles, today)
    return Statistics(
        played=len(finished),
        won=wins.total(),
        streak=streak,
        best_streak=best_streak,
        distribution=dict(sorted(wins.items())),
        mean_loss=overall.loss if overall else None,
        mean_luck=overall.luck if overall else None,
        months=tuple(_month(month, list(games), grades) for month, games in months),
        mean=fmean(wins.elements()) if wins else None,
        streaks={
            name: Streak(*_streaks(list(own), today)) for name, own in groupby(puzzles, _list_of)
        },
        skill=overall.skill if overall else None,
        luck_score=overall.luck_score if overall else None,
    )


def _list_of(game: SavedGame) -> str:
    return f"{game.words}-{game.length}" if game.words == "english" else game.words


def _month(month: str, games: Sequence[SavedGame], grades: Mapping[str, GameGrade]) -> Month:
    loss = sum((game.loss or 0) / len(games) for game in games)  # so that no sum can overflow
    luck = sum((game.luck or 0) / len(games) for game in games)
    own = [grades[game.id] for game in games if game.id in grades]
    skill = fmean(grade.skill for grade in own) if own else None
    luck_score = fmean(grade.luck_score for grade in own) if own else None
    return Month(month, len(games), loss, luck, skill, luck_score)


def _streaks(puzzles: list[SavedGame], today: date) -> tuple[int, int]:
    """The current and the best. Days are calendar dates, so the clocks' changes play no part."""
    lost = {game.day.toordinal() for game in puzzles if game.status == LOST}
    ending_on: dict[int, int] = {}
    for day in sorted({game.day.toordinal() for game in puzzles}):
        ending_on[day] = 0 if day in lost else ending_on.get(day - 1, 0) + 1
    # Today's puzzle may be still to come, and a traveller's latest may be dated tomorrow.
    recent = (
        ending_on[day] for ahead in (1, 0, -1) if (day := today.toordinal() + ahead) in ending_on
    )
    return next(recent, 0), max(ending_on.values(), default=0)
