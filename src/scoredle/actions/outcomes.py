"""What every action returns: its result, and the notices that arose on the way."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Generic, ParamSpec, TypeVar

from scoredle.notices import Notice, collecting, pass_on

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    result: Result
    notices: tuple[Notice, ...]

    def told(self) -> Result:
        """The result, once the notices have gone on to whoever is listening."""
        pass_on(self.notices)
        return self.result


def action(work: Callable[Arguments, Result]) -> Callable[Arguments, Outcome[Result]]:
    @wraps(work)
    def perform(*arguments: Arguments.args, **options: Arguments.kwargs) -> Outcome[Result]:
        try:
            with collecting() as notices:
                return Outcome(work(*arguments, **options), tuple(notices))
        except BaseException:
            pass_on(notices)  # they may explain a refusal
            raise

    return perform
