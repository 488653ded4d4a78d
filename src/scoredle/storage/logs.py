"""From a player's log to saved games. Each is reviewed, and those that fail are named."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from statistics import fmean

from scoredle.errors import Fault, ScoredleError, StorageError
from scoredle.game.saved import SavedGame
from scoredle.importers.logs import LogEntry, read_log
from scoredle.notices import Kind, notify
from scoredle.reviews.answers import is_a_day_off
from scoredle.reviews.counts import Review, notices_on, review_record
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode, why_illegal
from scoredle.storage.changes import reported_game
from scoredle.words.calendar import Calendar
from scoredle.words.dictionary import Dictionary

_MOST_NAMED = 20
_NEARLY_ALL = 0.9  # a log may have a typing error, or a day without hard mode
_DOUBTS = Kind.NOT_WON, Kind.OTHER_ANSWER


def games_in_log(
    text: str, name: str, mode: str | None, calendar: Calendar | None, player: str | None
) -> list[SavedGame]:
    """`mode` is for rows that have none, and is normal by default.

    Raises ValueError if the text is no log of games.
    """
    entries, remarks = read_log(text, player)
    games: dict[date, SavedGame] = {}
    faults, doubts, keep_to_hard = [], [], []
    for entry in entries:
        try:
            found = _review(entry, mode or Mode.NORMAL, calendar)
            game = reported_game(found)
            own = [one for one in notices_on(found) if one.kind in _DOUBTS and not entry.is_lost]
            suspects = [*game.answers, game.guesses[-1]] if own else game.answers
            is_confirmed = not own and calendar and game.day in calendar
            if calendar and not is_confirmed and is_a_day_off(suspects, game.day, calendar):
                raise ScoredleError("it has the answer of the day before or after: check its date")
            if games.setdefault(game.day, game).guesses != game.guesses:
                raise ScoredleError(f"{game.day} has another game further up")
        except ScoredleError as error:
            faults.append((entry.place, error.cause))
            continue
        if not (mode or entry.record.mode) and game.guesses[1:]:
            keep_to_hard.append(_keeps_to_hard_mode(found.position.clues))
        doubts += own
    if faults and not games:
        place, cause = faults[0]
        raise StorageError(Fault.NO_USABLE_ROW.of(file=name, place=place, cause=cause))
    if not games:
        raise ValueError("it has no games")
    if len(games) > 1 and all(len(game.guesses) == 1 for game in games.values()):
        raise ValueError("it has one word for each day, and a game needs all its guesses")
    for place, cause in faults[:_MOST_NAMED]:
        notify(Kind.ROW_LEFT_OUT, file=name, place=place, cause=cause)
    if remarks:
        notify(Kind.REMARKS, file=name, remarks=remarks)
    if faults[_MOST_NAMED:]:
        notify(Kind.ROWS_LEFT_OUT, file=name, rows=len(faults) - _MOST_NAMED)
    if doubts:
        notify(Kind.DOUBTFUL_DAYS, file=name, games=len(doubts), example=doubts[0])
    if keep_to_hard and fmean(keep_to_hard) >= _NEARLY_ALL:
        notify(Kind.MAYBE_HARD, file=name)
    return list(games.values())


def _keeps_to_hard_mode(clues: Sequence[Clue]) -> bool:
    return not any(
        why_illegal(clue.guess, clues[:row], Mode.HARD) for row, clue in enumerate(clues)
    )


def _review(entry: LogEntry, mode: str, calendar: Calendar | None) -> Review:
    if entry.fault:
        raise ScoredleError(entry.fault)
    record = replace(entry.record, mode=entry.record.mode or mode)
    found = review_record(record, Dictionary.builtin(), calendar)
    if entry.is_lost and found.won:
        raise ScoredleError(
            "the game was lost, and neither the log nor the calendar has its answer"
        )
    if any(one.kind is Kind.ASSUMED_WIN for one in notices_on(found)):
        raise ScoredleError(
            "it uses every guess, and neither the log nor the calendar has its answer or its result"
        )
    if not found.over:
        cause = "the log's answer" if record.answer else "the calendar's answer for that day"
        raise ScoredleError(f"the guesses stop short of {cause}")
    return found
