"""Files that the page sends. They are read in memory, and never kept."""

import io
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from scoredle.phrases import printable


def upload(name: str, content: bytes) -> BinaryIO:
    file = io.BytesIO(content)
    file.name = printable(name) or "the file"
    return file


@contextmanager
def notices() -> Iterator[list[str]]:
    """Collects this thread's notices, which are for the player and not for the server's log."""
    found, thread = list[str](), threading.get_ident()

    def divert(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            found.append(record.getMessage())
        return record.thread != thread

    logging.getLogger("scoredle").addFilter(divert)
    try:
        yield found
    finally:
        logging.getLogger("scoredle").removeFilter(divert)
