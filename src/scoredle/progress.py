"""How long work reports on itself."""

from collections.abc import Callable

from scoredle.results import result


@result
class Progress:
    """`done` of `count` steps are finished. `note` is for people, and its wording may change."""

    done: int
    count: int
    note: str


Reporter = Callable[[Progress], None]
Stop = Callable[[], bool]  # asked now and then whether to end early
