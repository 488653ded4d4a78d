"""scoredle hint"""

from typing import Annotated

from rich.console import Console
from rich.text import Text
from typer import Option

import scoredle
from scoredle.actions.games import advise, check_guess, note_unlisted
from scoredle.actions.games import nudge as nudges_for
from scoredle.actions.player import Player
from scoredle.bots.suggestions import BoardsSuggestion, Suggestion, ValuedSuggestion
from scoredle.cli.options import (
    BoardCount,
    Clues,
    Day,
    Json,
    Machine,
    Picture,
    Puzzle,
    Setup,
    StrategyName,
)
from scoredle.cli.terminal import columns, console, print_json
from scoredle.cli.tiles import Tiles, each_board, likely_words, prior_line
from scoredle.game.boards import AnyPosition
from scoredle.game.position import Position
from scoredle.game.variants import Variant
from scoredle.hints.hints import LISTED, lead, why_lead, with_lead
from scoredle.phrases import counts, percent
from scoredle.reviews.grids import as_clues
from scoredle.words.dictionary import Dictionary
from scoredle.words.priors import COMMON, FLAT
from scoredle.words.puzzle_numbers import choose_puzzle

_MOST_WORDS = 24


def hint(
    setup: Setup,
    machine: Machine,
    clues: Clues = None,
    top: Annotated[int, Option(metavar="N", help="How many guesses to suggest.")] = LISTED,
    nudge: Annotated[
        int | None, Option(metavar="N", min=1, help="Only the first N nudges, which tell less.")
    ] = None,
    check: Annotated[
        str | None, Option(metavar="WORD", help="Only how good this guess would be.")
    ] = None,
    strategy: StrategyName = "optimal",
    image: Picture = None,
    puzzle: Puzzle = None,
    date: Day = None,
    boards: BoardCount = None,
    json: Json = False,
) -> None:
    """Suggest the next guess; with no clue, the first.

    In a pattern, G is green, Y is yellow and N is grey.

    Examples:
      scoredle hint
      scoredle hint crane=NNYNG --hard
      scoredle hint ounce=NGGGN --nudge 2
      scoredle hint ounce=NGGGN --check bunch
      scoredle hint --image board.png
      scoredle hint crane=NNYNG,GNNNN --boards 2
    """
    clues = [*as_clues(setup.seen(image)), *(clues or ())]
    position = setup.state(Variant.chosen(boards), clues, choose_puzzle(puzzle, date))
    note_unlisted(position)
    with setup.player(machine.limits()) as player:
        if nudge or check is not None:
            _show_without_spoilers(player, position, strategy, nudge, check, json)
            return
        result = advise(player, position, strategy, top)
    if json:
        print_json(result)
        return
    out = console()
    if image is not None:
        tiles = Tiles(out, position.dictionary, high_contrast=False)
        out.print(*map(tiles.row, position.boards[0].clues), sep="\n")
    out.print(
        prior_line(position.dictionary, COMMON) + each_board(position, _words_left), end="\n\n"
    )
    show_lead(out, result, position.dictionary)
    show_suggestions(out, result, position.dictionary)
    if position.guesses_left < sum(not board.solved for board in result.boards):
        out.print("There are more open boards than guesses left.")


def _show_without_spoilers(
    player: Player,
    position: AnyPosition,
    strategy: str,
    count: int | None,
    word: str | None,
    json: bool,
) -> None:
    checks = [] if word is None else [check_guess(player, position, word)]
    steps = nudges_for(player, position, strategy)[:count] if count else []
    if json:
        print_json(*checks, *[{"nudges": steps}] * bool(count))
    else:
        console().print(*steps, *(one.text for one in checks), sep="\n")


def _words_left(board: Position) -> str:
    text = counts(board.valid_count, board.likely_count)
    is_telling = board.clues and board.dictionary.prior.name not in (FLAT.name, COMMON)
    if len(board.candidates) <= _MOST_WORDS or is_telling:
        return f"{text}\n{likely_words(board, _MOST_WORDS)}"
    return text


def show_lead(out: Console, result: "scoredle.Hint", dictionary: Dictionary) -> None:
    if result.familiar:
        word, why = dictionary.capitals(lead(result).guess), why_lead(result, dictionary)
        out.print(Text.assemble((f"Play {word}.", "bold"), f" {why}" if why else "", "\n"))


def show_suggestions(out: Console, result: "scoredle.Hint", dictionary: Dictionary) -> None:
    if result.widened:
        out.print("No likely word fits, so these guesses plan for all the valid words.")
    rows = [_cells(suggestion, result, dictionary) for suggestion in with_lead(result)]
    figures = tuple(range(1, len(rows[0]) - 1))
    out.print(columns(list(rows[0]), *(list(row.values()) for row in rows), right=figures))
    if len(result.boards) > 1:
        out.print("~ marks estimates. Finish: the chance of solving a board.", style="dim")
    elif any(row.get("Expected", "").startswith("~") for row in rows):
        out.print("~ marks estimates; `scoredle solve` proves the best guess.", style="dim")


def _cells(
    suggestion: Suggestion, result: "scoredle.Hint", dictionary: Dictionary
) -> dict[str, str]:
    cells = {"Guess": dictionary.capitals(suggestion.guess)}
    if isinstance(suggestion, ValuedSuggestion):
        cells["Expected"] = f"{'' if suggestion.proven else '~'}{suggestion.expected:.4f}"
        cells["Wins"] = percent(suggestion.win_chance)
    if isinstance(suggestion, BoardsSuggestion):
        return cells | {
            "Expected": f"~{suggestion.expected:.2f}",
            "Finish": percent(suggestion.finish_chance),
            "Bits": f"{suggestion.bits:.2f}",
            "": _with_rarity(_boards_remark(suggestion.guess, result), suggestion),
        }
    chance = result.probabilities.get(suggestion.guess, 0)
    remark = f"{percent(chance)} likely" if dictionary.prior.weights else "may be the answer"
    return cells | {
        "Bits": f"{suggestion.bits:.4f}",
        "Groups": f"{suggestion.groups:,}",
        "Largest": f"{suggestion.largest:,}",
        "": _with_rarity(remark if suggestion.is_likely else "", suggestion),
    }


def _with_rarity(remark: str, suggestion: Suggestion) -> str:
    return ", ".join(filter(None, [remark, "uncommon" * (suggestion.is_familiar is False)]))


def _boards_remark(guess: str, result: "scoredle.Hint") -> str:
    chances = {
        number: board.probabilities[guess]
        for number, board in enumerate(result.boards, 1)
        if guess in board.probabilities and not board.solved
    }
    if not chances:
        return ""
    number = max(chances, key=chances.__getitem__)
    return f"{'should' if chances[number] == 1 else 'may'} solve board {number}"
