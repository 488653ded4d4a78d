"""How long work reports on itself."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """`done` of `count` steps are finished. `note` is for people, and its wording may change."""

    done: int
    count: int
    note: str


Reporter = Callable[[Progress], None]
