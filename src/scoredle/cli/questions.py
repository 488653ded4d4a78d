"""Asking an action's questions at a terminal."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from scoredle.actions.player import Player
from scoredle.cli.terminal import note, read_line
from scoredle.errors import ScoredleError
from scoredle.questions import CANCEL, Doubt, Question, QuestionError, replies_of

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def has_person() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def asking(
    player: Player,
    flags: Mapping[Doubt, str | None],
    action: Callable[Concatenate[Player, Arguments], Result],
    *arguments: Arguments.args,
    **options: Arguments.kwargs,
) -> Result:
    """Run an action with the replies that `flags` give. A script is refused where it lacks one."""
    replies = replies_of(flags)
    while True:
        try:
            return action(replace(player, replies=replies), *arguments, **options)
        except QuestionError as error:
            if not has_person():
                raise
            replies[error.cause.kind.name] = _choose(error.cause)


def _choose(question: Question) -> str:
    note(f"{str(question).removesuffix('.')}. {question.prompt}".strip())
    keys = {str(number): key for number, key in enumerate(question.choices, 1)}
    for number, key in keys.items():
        note(f"  {number}  {question.choices[key]}")
    while (
        line := read_line("Type its number, or press Enter to stop: ", on_stderr=True)
    ) not in keys:
        if not line:
            break
    if (key := keys.get(line or "", CANCEL)) == CANCEL:
        raise ScoredleError("Nothing was changed")
    return key
