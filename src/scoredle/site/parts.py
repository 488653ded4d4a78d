"""The parts of the site that come from elsewhere, each checked, and kept in the cache folder."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

import platformdirs

from scoredle.errors import ScoredleError, StorageError
from scoredle.files import write_atomically
from scoredle.phrases import listing

Files = dict[str, bytes]  # by their paths, with slashes


class Package(NamedTuple):
    name: str
    sha256: str


# 314.0.8 no longer turns off wasm-gc on iOS, where some versions then hang while loading.
PYODIDE = Package(
    "pyodide@314.0.7", "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0"
)
NUMPY = Package("numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc")
_FOR_PYODIDE = "--python-version 3.14 --platform pyemscripten_2026_0_wasm32 --only-binary=:all:"
_NATIVE = (".so", ".pyd", ".pyc", ".dll", ".dylib")


def check_tools() -> None:
    """Name all that is missing, before any long work."""
    missing = [f"the program {name}" for name in ("node", "npm") if not shutil.which(name)]
    missing += [f"the package {name}" for name in ("pip", "ziglang") if not find_spec(name)]
    if missing:
        raise ScoredleError(
            f"Building the site needs {listing(missing)}: install Node.js with npm, "
            "and Scoredle's extra `site`, as in pip install '.[site]'"
        )


def cache_folder() -> Path:
    folder = Path(platformdirs.user_cache_dir("scoredle"), "site")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def pyodide() -> Files:
    content = _fetch(PYODIDE, [shutil.which("npm") or "npm", "pack", "--silent", PYODIDE.name])
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        members = ((one.name.removeprefix("package/"), archive.extractfile(one)) for one in archive)
        return {name: file.read() for name, file in members if file}


def numpy() -> Files:
    options = ["--quiet", "--no-deps", *_FOR_PYODIDE.split()]
    return unzipped(_fetch(NUMPY, [sys.executable, "-m", "pip", "download", *options, NUMPY.name]))


def installed(*names: str) -> Files:
    """The Python files, data and licences of packages that Scoredle itself runs on."""
    found = (path for name in names for path in distribution(name).files or ())
    return {
        path.as_posix(): path.read_binary()
        for path in found
        if path.suffix not in _NATIVE and ".." not in path.parts
    }


def unzipped(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def run(command: list[str], folder: str, task: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = (done.stderr.strip() or f"status {done.returncode}").splitlines()[-1]
        raise ScoredleError(f"Cannot {task}: {cause}")


def _fetch(package: Package, command: list[str]) -> bytes:
    """`command` puts the package's one file into the current folder."""
    kept = cache_folder() / package.sha256
    if kept.exists() and hashlib.sha256(content := kept.read_bytes()).hexdigest() == package.sha256:
        return content
    with TemporaryDirectory() as folder:
        run(command, folder, f"download {package.name}")
        content = b"".join(path.read_bytes() for path in Path(folder).iterdir())
    if hashlib.sha256(content).hexdigest() != package.sha256:
        raise ScoredleError(f"The download of {package.name} does not have the expected hash")
    write_atomically(kept, content, StorageError)
    return content
