"""A cap on work, which any number of threads spend together."""

from threading import Lock

_ENDLESS = 1 << 62


class Budget:
    """So many units of `work`, or any amount. What it spends, the `whole` budget spends too.

    A unit is about a processor cycle, but is counted alike on every machine.
    """

    def __init__(self, work: int | None = None, whole: "Budget | None" = None) -> None:
        self._left, self._whole, self._lock = _ENDLESS if work is None else work, whole, Lock()

    def __reduce__(self) -> tuple[type["Budget"], tuple[int]]:
        """Another process gets what is left."""
        return Budget, (self.left,)

    @property
    def left(self) -> int:
        return max(min(self._left, self._whole.left if self._whole else _ENDLESS), 0)

    def spend(self, work: int) -> None:
        with self._lock:
            self._left -= work
        if self._whole:
            self._whole.spend(work)
