"""Drawing a review."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from urllib.parse import quote

from rich.console import Console
from rich.text import Text

from scoredle.cli.terminal import columns, console, fits, indented, with_way_out
from scoredle.cli.tiles import Tiles, likely_words, prior_line, show_boards_review
from scoredle.game.position import Position
from scoredle.phrases import percent, plural, word_list
from scoredle.reviews import captions
from scoredle.reviews.boards import BoardsReview
from scoredle.reviews.counts import Review, Turn, notices_on, shown_number
from scoredle.reviews.grades import FINE, GradedReview, GradedTurn
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import is_win
from scoredle.words.familiar import wiktionary, written
from scoredle.words.priors import COMMON

_VERDICT_STYLES = {
    "best": "bold green",
    "excellent": "green",
    "fair": "yellow",
    "risky": "yellow",
    "mistake": "red",
    "blunder": "bold red",
    "illegal": "bold red",
}
_MOST_WORDS = 20

_Row = list[str | Text]


def show_review(result: Review | BoardsReview, high_contrast: bool, details: bool = False) -> None:
    out, first = console(), result if isinstance(result, Review) else result.boards[0]
    tiles = Tiles(out, first.position.dictionary, high_contrast)
    if isinstance(result, BoardsReview):
        show_boards_review(out, tiles, result)
        return
    out.print(_outcome(result, tiles))
    out.print(prior_line(result.position.dictionary, COMMON))
    lines = _table(tiles, result).split()
    for line in lines[: -len(result.turns)]:
        out.print(line)
    positions = result.position.history[1:]
    for line, turn, after in zip_longest(lines[-len(result.turns) :], result.turns, positions):
        out.print(line)
        for remark in _remarks(turn, tiles, after, details):
            out.print(indented(out, *remark))
    for notice in notices_on(result):
        out.print(f"\n{with_way_out(notice, notice.kind.setting)}")
    if isinstance(result, GradedReview):
        _show_grades(out, tiles, result, details)
    if past := captions.on_past_answers(result):
        out.print(past, style="dim")


def _show_grades(out: Console, tiles: Tiles, result: GradedReview, details: bool) -> None:
    typical = f" (typical: ~{result.typical_skill})" if result.typical_skill else ""
    out.print(
        f"\nSkill {captions.skill(result)}{typical}, luck {result.luck_score} (average: 50)",
        style="bold",
    )
    if crowd := captions.on_crowd(result):
        out.print(crowd)
    moral = captions.moral(result)
    out.print(f"\n{moral.heading}", style="bold")
    out.print(moral.text + (f"\nNext time: {moral.advice}" if moral.advice else ""))
    for row, turn in enumerate(result.turns, 1):
        is_told = result.lesson and result.lesson.row == row
        if turn.reason and not is_told and (details or turn.verdict not in FINE):
            out.print(f"\nRow {row}: {turn.reason}")
    out.print()
    if title := captions.on_line(result):
        out.print(f"{title}: {', '.join(map(tiles.capitals, result.line or ()))}.")
    if details and result.bot:
        out.print(f"The bot plays {', '.join(map(tiles.capitals, result.bot))}.")
    if details:
        out.print(
            *filter(None, [captions.on_opener(result), result.summary, captions.on_luck(result)]),
            sep="\n",
        )
    if result.over and result.answer:
        words = result.position.dictionary
        address = wiktionary(words).format(quote(written(words, result.answer)))
        out.print(f"Meaning: {address}", style="dim", soft_wrap=True)
    if not result.proven:
        out.print("~ marks estimates; --exact proves them.", style="dim")


def _outcome(result: Review, tiles: Tiles) -> str:
    puzzle = "" if shown_number(result) is None else f"Wordle {result.puzzle:,}, "
    guesses = f"{plural(len(result.turns), 'guess', 'guesses')}, {result.mode} mode"
    if not result.over:
        return f"{puzzle}Unfinished after {guesses}"
    if result.answer is None:
        return f"{puzzle}Lost after {guesses}"
    ending = "won in" if result.won else "lost after"
    return f"{puzzle}{tiles.capitals(result.answer)}: {ending} {guesses}"


def _table(tiles: Tiles, result: Review) -> Text:
    if not result.has_words:
        rows: list[_Row] = [
            [
                tiles.row(Clue("?" * len(turn.pattern), turn.pattern)),
                f"{len(turn.could_be or ()):,}",
            ]
            for turn in result.turns
        ]
        return columns(["", "Possible guesses"], *rows, right=(1,))
    rows = [["", "Words", "Likely"], ["", f"{result.valid:,}", f"{result.likely:,}"]]
    for turn in result.turns:
        left = ["", ""] if is_win(turn.pattern) else [f"{turn.valid:,}", f"{turn.likely:,}"]
        rows.append([tiles.row(Clue(turn.guess or "", turn.pattern)), *left])
    if isinstance(result, GradedReview):
        grades: list[_Row] = [["Skill", "Luck", "Verdict", "Better"], [""] * 4]
        grades += (_grade_cells(result, row, tiles) for row in range(len(result.turns)))
        rows = [row + more for row, more in zip(rows, grades, strict=True)]
    table = columns(*rows, right=(1, 2, 3, 4))
    if not fits(table):  # long words or a narrow terminal: drop the valid counts
        table = columns(*([row[0], *row[2:]] for row in rows), right=(1, 2, 3))
    if not fits(table) and isinstance(result, GradedReview):  # and then the likely ones
        table = columns(*([row[0], *row[3:]] for row in [rows[0], *rows[2:]]), right=(1, 2))
    return table


def _grade_cells(result: GradedReview, row: int, tiles: Tiles) -> _Row:
    turn, label = result.turns[row], captions.label(result, row)
    return [
        f"{'' if turn.proven else '~'}{turn.skill}",
        str(turn.luck_score),
        Text(
            label,
            style=""
            if row == 0 and label != turn.verdict
            else _VERDICT_STYLES.get(turn.verdict, ""),
        ),
        tiles.capitals(turn.better or ""),
    ]


def _remarks(turn: Turn, tiles: Tiles, after: Position, details: bool) -> list[tuple[str, str]]:
    """Each with its style."""
    plain: list[str] = []
    dim: list[str] = []
    if isinstance(turn, GradedTurn):
        if details and turn.best_win_chance > turn.win_chance:
            plain.append(
                f"Chance to win {percent(turn.win_chance)}, "
                f"against {percent(turn.best_win_chance)} with the best guess."
            )
        if details and turn.best != turn.guess:
            dim.append(f"The perfect guess is {tiles.capitals(turn.best)}")
        if details:
            dim.append(f"Guesses lost {turn.loss:z.2f}, and saved by luck {turn.luck:+z.2f}")
        if details and sum(turn.groups) > 1:
            dim.append(
                f"{plural(len(turn.groups), 'group')}, the largest of {turn.groups[0]:,}; "
                f"{turn.bits_expected:.1f} bits expected, {turn.bits_gained:.1f} gained"
            )
    elif turn.illegal:
        plain.append(f"Illegal: {turn.illegal}.")
    if turn.could_be:
        dim.append(word_list(turn.could_be, _MOST_WORDS))
    if turn.likely_words and not is_win(turn.pattern):
        others = [word for word in turn.valid_words or () if word not in turn.likely_words]
        also = (
            f" (also valid: {' '.join(others)})"
            if others and (details or not isinstance(turn, GradedTurn))
            else ""
        )
        dim.append(f"Left: {likely_words(after)}{also}")
    return [(text, "") for text in plain] + [(text, "dim") for text in dim]


@contextmanager
def counts_meanwhile(result: Review, high_contrast: bool) -> Iterator[None]:
    """Show the rows and counts while their grades are worked out.

    At a terminal they give way to the review. Elsewhere they go to standard error, and only if
    there is compiling to wait for.
    """
    out = console(stderr=not console().is_terminal)
    table = _table(Tiles(out, result.position.dictionary, high_contrast), result)
    if not out.stderr:
        from rich.live import Live

        with Live(table + "\nGrading...", console=out, transient=True, auto_refresh=False) as live:
            live.refresh()
            yield
        return

    def on_notice(record: logging.LogRecord) -> bool:
        if hasattr(record, "compiling"):
            out.print(table)
        return True

    logging.getLogger("scoredle").addFilter(on_notice)
    try:
        yield
    finally:
        logging.getLogger("scoredle").removeFilter(on_notice)
