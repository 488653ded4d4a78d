"""What a user should know about a result, as data, and the one place that words it.

The page collects the notices of each call. Anywhere else they go to the `scoredle` logger, which
is how the terminal and the library's users get them.
"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from scoredle.sentences import Sentence, Template


class Kind(Template):
    # On a reviewed game
    ASSUMED_WIN = (
        "Every guess was used, and {word} is taken as the answer. "
        "If the game was lost, name its answer.",
        "answer",
    )
    LAST_WORD = (
        "The calendar does not have today's answer, so your last word, {word}, is taken for it.",
        "answer",
    )
    NOT_WON = (
        "The calendar has {word} for {day}, so this game was not won. "
        "If it was, check the date or name its answer.",
        "answer",
    )
    OTHER_ANSWER = "The calendar has {word} for {day}, but the answer given holds."
    ANSWER_ADDED = "{word} is not among the {likely:likely word}, so it was added for this review."
    UNLISTED = "{word} is not in our {language} list, so check its spelling. It is taken as typed."
    MISTYPED = (
        "{word} is not in our {language} list, but is taken as typed. You may mean {like:or}."
    )
    WORDS_ADDED = (
        "None of the {likely:likely word} fits, so those that do were added for this review."
    )
    UNDATED_PRIOR = (
        "The prior has no dates up to {day}: it marks down later answers too, "
        "which favours this game's. For a game this old, the flat prior is fairer."
    )
    COUNTS_AS_USED = "{word} counts as used, on {day}. If this game was that day's, give its date."

    # On files and pictures
    ENCODING = "{file}: read in the encoding {encoding}", "encoding"
    ROW_LEFT_OUT = "{file}: left out {place}: {cause}"
    ROWS_LEFT_OUT = "{file}: left out {rows:more row}"
    DOUBTFUL_DAYS = "{file}: {games:game} may have the wrong day. {example}"
    FEW_ROWS = "The picture shows {rows} of {limit} rows, taken as the first"
    SHARED_NAME = "Two players go by {name}, so the summaries' scores under that name are left out."
    TWO_RESULTS = (
        "{name} posted two different results on {days:day}, so two players may share that name. "
        "One of each day counts."
    )
    NICKNAMES = (
        "This export has handles in its messages, but nicknames in its summaries: {names}. "
        "Anyone who has both is listed twice, so join those names, or export the chat as JSON.",
        "alias",
    )
    TOO_MANY_CLAIMS = "The certificate needs over {claims:claim}, and so more memory", "memory"
    PASSED_OVER = "Passed over {file}: {cause}"
    NO_SCORES = "Left out what is no score: {values:and}. A score is 1 to 6, or X for a loss."
    POSTED_LATE = "No points for {games:game} posted after the end of the puzzle's week."
    GROUP_GREW = "Added {games} to {name}, which now has {size:game}."
    GROUP_BEGUN = "Began the group {name} with {games}."
    NEWCOMERS = "New to the group: {names}."
    UNDONE = "Took back {step}."
    JOINED_TWO = "{old} and {new} have different scores on {days:day}, so they may be two players."
    UNKNOWN_PLAYER = "No player is named {name}", "alias"

    # On one file: REMARKS holds notices of the kinds below it
    REMARKS = "{file}: {remarks}"
    SKIPPED = "skipped {entries:entry/entries} ({reason}), such as {example}"
    LISTS_CHOSEN = "read {chosen}, not {ignored}"
    HEADER_TAKEN = "took {place}, {row}, for a header"
    COLUMN_IGNORED = "ignored the column {column}"
    ROWS_RULED_OUT = "the column {column} rules out {rows:row}"
    RISING_WEIGHTS = "took the rising numbers for weights, though they may be ranks"
    DATE_ORDER = "read {example} {order} first; if that is wrong, write dates as 2026-01-31"
    DAY_NOT_YEAR = "read {example} day first, not year first"
    DAYS_OUTSIDE = "left out {days:day} after today or before {first}"

    # On the calendar
    NO_CALENDAR = "{cause}. Going on without the calendar."
    STALE_CALENDAR = "The calendar ends on {day}, over a month ago", "calendar"
    CALENDAR_GAPS = (
        "The calendar has no answer of the word list {words} for {days:day} of these",
        "calendar",
    )
    SERVICE_GAPS = "The service has no answer for {days:day}, from {first}"
    CALENDAR_KEPT = (
        "Kept the calendar's answer where the table has another: {days:day}, from {first}",
        "overwrite",
    )

    # On saved games
    NOT_SAVING = "{cause}. Games are not being saved until that is mended."
    USED_UNKNOWN = "{cause}. Its answers are not counted as used."
    OTHER_LISTS = "Left out {games:game} on other word lists", "words"
    MAYBE_HARD = (
        "{file}: it names no mode, so normal is taken, but its games keep to hard mode's rules",
        "hard",
    )
    KEPT_BOTH = (
        "{games:puzzle} had been played twice. Both games are kept: a finished one counts for its "
        "day, and the other as practice."
    )
    DIFFERING = (
        "Left {games:saved game} alone that came again with another mode or answer.",
        "overwrite",
    )
    CORRECTED = "Corrected {games:saved game}."
    MODE_KEPT = "This game was begun in {mode} mode, and stays in it."

    # On searches
    ESTIMATES = (
        "This list is too large to search in the memory at hand, so figures are estimates",
        "memory",
    )
    NOT_OPTIMAL = "This strategy is not proven optimal: solving the position would prove one."
    REDONE = "An earlier Scoredle may have got {values:value} in {file} wrong, so they are redone."
    OLD_FAMILIAR = (
        "{file} was made before the familiar words changed, so its values are redone. "
        "The old ones are in {copy}."
    )
    NO_WORKERS = "Waiting for a worker to join the cluster."


@dataclass(frozen=True)
class Notice(Sentence):
    kind: Kind


def notice(kind: Kind, **values: object) -> Notice:
    return Notice(kind, values)


_collected: ContextVar[list[Notice] | None] = ContextVar("notices", default=None)


def notify(kind: Kind, **values: object) -> None:
    """Hand a notice to whoever is collecting them, or else to the logger."""
    found, notices = Notice(kind, values), _collected.get()
    if notices is None:
        logging.getLogger("scoredle").warning("%s", found, extra={"setting": kind.setting})
    elif found not in notices:
        notices.append(found)


def pass_on(notices: Iterable[Notice]) -> None:
    for one in notices:
        notify(one.kind, **one.values)


@contextmanager
def collecting() -> Iterator[list[Notice]]:
    """Gives the list to which the notices of this thread, and of the work that it shares, go."""
    notices: list[Notice] = []
    token = _collected.set(notices)
    try:
        yield notices
    finally:
        _collected.reset(token)
