"""scoredle site"""

from datetime import date, timedelta
from typing import Annotated

from typer import Argument

from scoredle.cli.options import Json, Setup
from scoredle.cli.terminal import print_json, progress_bar
from scoredle.phrases import plural
from scoredle.sizes import show_size
from scoredle.words.calendar import MOST_AHEAD, Calendar


def site(
    setup: Setup,
    folder: Annotated[str, Argument(metavar="FOLDER", help="A new folder, or an earlier build.")],
    json: Json = False,
) -> None:
    """Write the page as static files, which run Scoredle on each player's own device.

    The first build downloads Pyodide and NumPy, and takes a minute or two.

    Examples:
      scoredle site public
      scoredle site public --prior history
    """
    from scoredle.site.builder import build_site

    calendar = Calendar.load(today=date.today() + timedelta(MOST_AHEAD))
    with progress_bar() as progress:
        built = build_site(folder, setup.default, calendar, progress)
    if json:
        print_json(built)
        return
    answers = f"up to {calendar.latest}" if calendar else "none; `scoredle update` fetches them"
    print(f"Wrote {plural(built.files, 'file')} to {folder}, {show_size(built.bytes)} in all.")
    print(f"The NYT's past answers: {answers}.")
    print("Any static host can serve the folder.")
