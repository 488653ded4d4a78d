"""scoredle openers"""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import scoredle
from scoredle.cli.options import Json, Machine, Opening, Setup, opening_words
from scoredle.cli.terminal import columns, console, ctrl_c, print_json, progress_bar
from scoredle.cli.tiles import prior_line
from scoredle.errors import ScoredleError, StorageError
from scoredle.files import check_writable, csv_text, write_atomically
from scoredle.results import plain
from scoredle.words.choice import read_targets
from scoredle.words.dictionary import Dictionary
from scoredle.words.puzzle_numbers import read_date

_USUAL_TOP = 10


def openers(
    setup: Setup,
    machine: Machine,
    arguments: Annotated[
        list[str] | None,
        Argument(metavar="WORD|CLUE", help="Words to value, and clues to start from."),
    ] = None,
    top: Annotated[int | None, Option(metavar="N", help="Prove the best N. Default: 10.")] = None,
    only: Annotated[str | None, Option(metavar="FILE", help="Value the words in a file.")] = None,
    opening: Opening = None,
    pairs: Annotated[bool, Option("--pairs", help="Rank all pairs of two fixed words.")] = False,
    every: Annotated[bool, Option("--all", help="Value every word.")] = False,
    time_each: Annotated[
        float | None, Option(metavar="SECONDS", help="Then settle for an opener's bounds.")
    ] = None,
    checkpoint: Annotated[
        str | None, Option(metavar="FILE", help="Record results here, and resume from them.")
    ] = None,
    date: Annotated[
        str | None, Option(metavar="DAY", help="For --prior history. Default: the checkpoint's.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on a Dask cluster.")
    ] = None,
    csv: Annotated[str | None, Option(metavar="FILE", help="Also write the ranking here.")] = None,
    json: Json = False,
) -> None:
    """Rank first words, or next guesses, exactly.

    Examples:
      scoredle openers crane slate adieu
      scoredle openers crane,spilt slate,corny
      scoredle openers --opening crane
      scoredle openers --words original --top 5
      scoredle openers --pairs --guess-list familiar
      scoredle openers --all --checkpoint all.jsonl --csv all.csv
    """
    from scoredle.workbench.checkpoints import day_of  # slow to load

    day = day_of(checkpoint) if date is None else read_date(date)
    position = setup.position([text for text in arguments or () if "=" in text], day)
    words = [text for text in arguments or () if "=" not in text]
    words += [] if only is None else read_targets(only, setup.dictionary, setup.reading)
    if every and (words or pairs or top is not None):
        raise ScoredleError(
            "--all values every word, so it cannot go with --top, --pairs or chosen words"
        )
    if csv and checkpoint and Path(csv).resolve() == Path(checkpoint).resolve():
        raise ScoredleError("--csv would overwrite the checkpoint: name another file")
    if csv is not None:
        check_writable(csv, StorageError)
    logging.getLogger("distributed.client").disabled = True  # its tracebacks would bury our message
    with ctrl_c() as stop:
        with progress_bar() as progress:
            result = scoredle.rank_openers(
                position,
                top=_USUAL_TOP if top is None and not (words or every) else top,
                only=words or None,
                opening=opening_words(opening),
                pairs=pairs,
                seconds_each=time_each,
                checkpoint=checkpoint,
                scheduler=scheduler,
                stop=stop,
                progress=progress,
                **vars(machine),
            )
        if csv is not None and result.openers:  # first, in case the pipe is closed
            write_atomically(csv, csv_text(plain(result.openers)), StorageError)
        if json:
            print_json(result)
        else:
            _show(result, position.dictionary)


def _show(result: "scoredle.Ranking", dictionary: Dictionary) -> None:
    rows = [
        [
            f"{place:,}",
            dictionary.capitals(opener.guess),
            f"{opener.total:,}",
            f"{opener.mean:.4f}",
            f"{opener.losses:,}",
            "" if opener.proven else f"not proven; lower bound {opener.bound_mean:.4f}",
        ]
        for place, opener in enumerate(result.openers, 1)
    ]
    out = console()
    out.print(prior_line(dictionary), end="")
    mean = "Weighted mean" if dictionary.prior.weights else "Mean"
    out.print(columns(["", "Guess", "Total", mean, "Lost", ""], *rows, right=(0, 2, 3, 4)))
    if dictionary.prior.weights:
        out.print("The order is by the prior's weights. Total and Lost count each answer once.")
    out.print("Proven." if result.proven else "Not proven: some openers are unsettled.")
