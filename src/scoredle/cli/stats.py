"""scoredle stats"""

from datetime import date
from typing import Annotated

from typer import Option

from scoredle.actions import saved_games
from scoredle.cli.config import read_config
from scoredle.cli.options import AgainstAdversary, BoardCount, Json, Setup
from scoredle.cli.questions import asking, has_person
from scoredle.cli.terminal import columns, console, note, print_json
from scoredle.cli.tiles import histogram
from scoredle.game.saved import ELSEWHERE, WON, SavedGame
from scoredle.game.variants import Variant
from scoredle.phrases import percent, plural, word_list
from scoredle.questions import UNKNOWN, Doubt
from scoredle.rules.modes import read_mode
from scoredle.storage.statistics import Statistics, summarise
from scoredle.training.game_grades import current_grades
from scoredle.words.puzzle_numbers import DAYS_AGO, read_date

_LATEST = 5
_MOST_ANSWERS = 4


def stats(
    export: Annotated[
        str | None, Option(metavar="FILE", help="Write all games to a .csv or .json file.")
    ] = None,
    source: Annotated[
        str | None,
        Option("--import", metavar="FILE", help="Add the games of an export or of your log."),
    ] = None,
    mode: Annotated[
        str | None, Option("--mode", metavar="MODE", help="That of a log that names none.")
    ] = None,
    hard: Annotated[bool, Option("--hard", help="Short for --mode hard.")] = False,
    name: Annotated[
        str | None, Option("--player", metavar="NAME", help="Whose games, in a log of several.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Let the file correct saved games, such as their mode.")
    ] = False,
    undo_delete: Annotated[
        bool, Option("--undo-delete", help="Bring back the game that was deleted or replaced last.")
    ] = False,
    delete: Annotated[
        str | None, Option(metavar="DAY|ID", help="Remove the game of a day, or with an id.")
    ] = None,
    boards: BoardCount = None,
    adversary: AgainstAdversary = False,
    json: Json = False,
) -> None:
    """Show the statistics of your saved games, for one variant at a time.

    Examples:
      scoredle stats
      scoredle stats --boards 4
      scoredle stats --import my-log.csv
      scoredle stats --export games.csv
    """
    variant = Variant.chosen(boards, adversary).name
    with Setup().player() as player:
        archive = player.archive
        if source is not None:
            given = Setup(hard=hard, mode_name=mode).given_mode or read_config().get("mode")
            reply = read_mode(given) if given else None if has_person() else UNKNOWN
            flags = {Doubt.LOG_MODE: reply, Doubt.LOG_PLAYER: name}
            note(asking(player, flags, saved_games.import_games, source, overwrite).text)
        if undo_delete:
            back = saved_games.undo_delete(player)
            note(f"Brought back the {back.kind} game of {back.day}.")
        if delete is not None:
            named = str(read_date(delete)) if delete in DAYS_AGO else delete
            gone = saved_games.delete(player, named)
            note(f"Deleted the {gone.kind} game of {gone.day}: {' '.join(gone.guesses)}")
        if export is not None:
            from scoredle.storage.exchange import write_export  # the readers are slow to load

            note(f"Wrote {plural(write_export(archive, export), 'game')} to {export}.")
            if archive.unfinished():
                note("It holds the answers of your unfinished games too.")
        games = archive.finished(variant)
        result = summarise(games, current_grades(games, archive.grades()), date.today())
        others = [_command(Variant.named(name)) for name in archive.variants() if name != variant]
    if json:
        print_json(result)
        return
    if result.played:
        _show(result, games[::-1][:_LATEST])
    elif others:
        print("No finished games of this variant yet.")
    else:
        print("No finished games yet. Try `scoredle play`, or `scoredle review ... --save`.")
    if others:
        print(f"\nOther variants: {', '.join(others)}")


def _command(variant: Variant) -> str:
    option = f" --boards {variant.boards}" if variant.boards > 1 else ""
    return f"`stats{' --adversary' if variant.adversary else option}`"


def _score(mean: float | None) -> str:
    return "" if mean is None else f"{mean:.0f}"


def _show(result: Statistics, latest: list[SavedGame]) -> None:
    out, mean = console(), f" in {result.mean:.2f} guesses on average" if result.mean else ""
    out.print(
        f"Played {result.played:,}, won {percent(result.won / result.played)}{mean}.\n"
        f"Daily streak {result.streak:,}, best {result.best_streak:,}.\n"
    )
    out.print(histogram(result.distribution, result.played - result.won), end="\n\n")
    if result.months:
        rows = [
            [m.month, f"{m.games:,}", *map(_score, (m.skill, m.luck_score)), f"{m.loss:z.2f}"]
            for m in result.months
        ]
        heading = ["Month", "Graded", "Skill", "Luck", "Guesses lost"]
        out.print(columns(heading, *rows, right=(1, 2, 3, 4)), end="\n\n")
        if any(month.skill is None for month in result.months):
            out.print("`scoredle coach` grades your games anew, and fills in the gaps.\n")
    rows = [
        [
            str(game.day),
            game.words if game.kind == ELSEWHERE else game.kind,
            plural(len(game.guesses), "guess", "guesses") if game.status == WON else "lost",
            word_list(game.answers, _MOST_ANSWERS),
        ]
        for game in latest
    ]
    out.print(columns(["Latest", "Game", "Result", "Answer"], *rows))
