"""scoredle hint"""

from typing import TYPE_CHECKING, Annotated

from rich.console import Console
from rich.text import Text
from typer import Option

import scoredle
from scoredle.cli.options import Clues, Json, Setup, StrategyName, Threads, with_setup
from scoredle.cli.terminal import columns, console, print_json
from scoredle.cli.tiles import counts, word_list
from scoredle.rules.letters import capitals

if TYPE_CHECKING:
    from scoredle.analysis.hints import Hint

_MOST_WORDS = 24


@with_setup
def hint(
    setup: Setup,
    clues: Clues = None,
    top: Annotated[int, Option(metavar="N", help="How many guesses to suggest.")] = 5,
    strategy: StrategyName = "entropy",
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Suggest the next guess; with no clue, the first.

    In a pattern, G is green, Y is yellow and N is grey.

    Examples:
      scoredle hint
      scoredle hint crane=NNYNG --hard
    """
    position = setup.position(clues)
    result = scoredle.hint(position, strategy, top=top, threads=threads)
    if json:
        print_json(result)
        return
    out = console()
    few = len(position.candidates) <= _MOST_WORDS
    listed = f": {word_list(position.candidates)}" if few else ""
    out.print(f"{counts(result.valid, result.likely)}{listed}\n")
    show_suggestions(out, result)


def show_suggestions(out: Console, result: "Hint") -> None:
    if result.widened:
        out.print("No likely word fits, so these guesses plan for all the valid words.")
    rows: list[list[str | Text]] = [
        [
            capitals(suggestion.guess),
            f"{suggestion.bits:.4f}",
            f"{suggestion.groups:,}",
            f"{suggestion.largest:,}",
            "may be the answer" if suggestion.is_likely else "",
        ]
        for suggestion in result.suggestions
    ]
    out.print(columns(["Guess", "Bits", "Groups", "Largest", ""], *rows, right=(1, 2, 3)))
