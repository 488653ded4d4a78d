"""The Python that a browser unpacks. It is bytecode, as compiling it there would take seconds.

The same sources always give the same bytes, so that a player downloads only what has changed.
"""

import hashlib
import io
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from scoredle.errors import StorageError
from scoredle.files import write_atomically
from scoredle.site import parts
from scoredle.site.parts import Files

_COMPILER = Path(__file__).with_name("bytecode.js")


def digest(files: Files) -> str:
    hashes = [(name, hashlib.sha256(files[name]).digest()) for name in sorted(files)]
    return hashlib.sha256(repr(hashes).encode()).hexdigest()[:12]


def kept(name: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, from the cache folder if it was last made for the same `key`."""
    path = parts.cache_folder() / f"{name}-{key}"
    if not path.exists():
        content = make()
        for old in path.parent.glob(f"{name}-*"):
            old.unlink(missing_ok=True)
        write_atomically(path, content, StorageError)
    return path.read_bytes()


def bytecode_archive(name: str, files: Files, pyodide: Files) -> bytes:
    key = digest(files | {parts.PYODIDE.name: _COMPILER.read_bytes()})
    return kept(name, key, lambda: zipped(_compiled(files, pyodide)))


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def read_files(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {one.relative_to(folder).as_posix(): one.read_bytes() for one in paths if one.is_file()}


def _compiled(files: Files, pyodide: Files) -> Files:
    """Only Pyodide's own Python can make its bytecode, so it is run under Node.js."""
    with TemporaryDirectory() as folder:
        write_files(Path(folder), pyodide | {"bytecode.mjs": _COMPILER.read_bytes()})
        write_files(Path(folder, "sources"), files)
        parts.run(["node", "bytecode.mjs"], folder, "run Pyodide, which needs Node.js 20 or later")
        return read_files(Path(folder, "sources"))


def zipped(files: Files) -> bytes:
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED, 9)  # ZipInfo has no date
    return content.getvalue()
