"""How much memory this machine, or the container or service that we run in, has to give."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_ASSUMED = 4 << 30  # where the system does not say


def machine_memory(root: Path = Path("/")) -> int:
    has_count = hasattr(os, "sysconf")
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if has_count else _ASSUMED]
    for file in _limit_files(root):
        with suppress(OSError, ValueError):  # it is missing, or says "max"
            limits.append(int(file.read_text()))
    return min(limits)


def _limit_files(root: Path) -> Iterator[Path]:
    """Those of our control group and of each above it, in both of Linux's layouts."""
    groups, listed = root / "sys/fs/cgroup", root / "proc/self/cgroup"
    for line in listed.read_text().splitlines() if listed.exists() else ():
        _, controllers, path = line.split(":", 2)
        own = Path(path.lstrip("/"))
        for group in (own, *own.parents):
            if not controllers:
                yield from (groups / group / name for name in ("memory.max", "memory.high"))
            elif "memory" in controllers.split(","):
                yield groups / "memory" / group / "memory.limit_in_bytes"
