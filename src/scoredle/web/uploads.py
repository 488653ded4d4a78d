"""Files that the page sends. They are read in memory, and never kept."""

import io
from typing import BinaryIO

from scoredle.phrases import printable


def upload(name: str, content: bytes) -> BinaryIO:
    file = io.BytesIO(content)
    file.name = printable(name) or "the file"
    return file
