"""scoredle stats"""

from typing import Annotated

from typer import Option

from scoredle.cli.options import Json
from scoredle.cli.terminal import columns, console, note, print_json
from scoredle.cli.tiles import histogram
from scoredle.phrases import percent, plural
from scoredle.storage.archive import Archive
from scoredle.storage.records import CLASSIC, WON, SavedGame
from scoredle.storage.statistics import Statistics

_LATEST = 5


def stats(
    export: Annotated[
        str | None, Option(metavar="FILE", help="Write all games to a .csv or .json file.")
    ] = None,
    source: Annotated[
        str | None, Option("--import", metavar="FILE", help="Add the games of an export.")
    ] = None,
    json: Json = False,
) -> None:
    """Show the statistics of your saved games.

    Examples:
      scoredle stats
      scoredle stats --export games.csv
    """
    with Archive() as archive:
        if source is not None:
            added, known = archive.import_from(source)
            note(f"Imported {plural(added, 'game')}; {known:,} were here already.")
        if export is not None:
            note(f"Wrote {plural(archive.export_to(export), 'game')} to {export}.")
        result, games = archive.statistics(CLASSIC), archive.finished(CLASSIC)
    if json:
        print_json(result)
    elif not result.played:
        print(
            "No finished games yet. Try `scoredle play --daily`, or `scoredle review ... --save`."
        )
    else:
        _show(result, games[::-1][:_LATEST])


def _show(result: Statistics, latest: list[SavedGame]) -> None:
    out = console()
    out.print(
        f"Played {result.played:,}, won {percent(result.won / result.played)}. "
        f"Daily streak {result.streak:,}, best {result.best_streak:,}.\n"
    )
    out.print(histogram(result.distribution, result.played - result.won), end="\n\n")
    if result.months:
        rows = [
            [m.month, f"{m.games:,}", f"{m.loss:z.2f}", f"{m.luck:+z.2f}"] for m in result.months
        ]
        heading = ["Month", "Graded", "Mean loss", "Mean luck"]
        out.print(columns(heading, *rows, right=(1, 2, 3)), end="\n\n")
    rows = [
        [
            str(game.day),
            game.kind,
            plural(len(game.guesses), "guess", "guesses") if game.status == WON else "lost",
            " ".join(game.answers),
        ]
        for game in latest
    ]
    out.print(columns(["Latest", "Game", "Result", "Answer"], *rows))
