"""scoredle update"""

from typing import Annotated

from typer import Option

import scoredle
from scoredle.cli.options import Json
from scoredle.cli.terminal import print_json, progress_bar
from scoredle.phrases import plural


def update(
    source: Annotated[
        str | None,
        Option("--from", metavar="URL|FILE", help="Another puzzle service, or a dated table."),
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Let a table correct days that are known.")
    ] = False,
    column: Annotated[
        str | None, Option(metavar="NAME|N", help="The table's column with the answers.")
    ] = None,
    ahead: Annotated[
        bool, Option("--ahead", help="Also the next two days, which a site needs.")
    ] = False,
    json: Json = False,
) -> None:
    """Fetch the NYT's past answers, so that a date is all that you have to give.

    Examples:
      scoredle update
      scoredle update --from answers.csv
    """
    with progress_bar() as progress:
        result = scoredle.update_calendar(
            source, overwrite=overwrite, column=column, ahead=ahead, progress=progress
        )
    if json:
        print_json(result)
    else:
        latest = f", up to {result.latest}" if result.latest else ""
        print(f"Added {plural(result.added, 'answer')}. The calendar has {result.known:,}{latest}.")
