"""Writing the site into a folder."""

import hashlib
import json
import pickle
import re
import sysconfig
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from datetime import date
from importlib.metadata import distribution
from pathlib import Path

from scoredle.errors import ScoredleError, StorageError
from scoredle.files import FilePath
from scoredle.game.position import Position
from scoredle.progress import Progress, Reporter
from scoredle.results import plain, result
from scoredle.rules.letters import needs_segmenting
from scoredle.site import parts
from scoredle.site.archives import bytecode_archive, digest, kept, read_files, write_files, zipped
from scoredle.site.parts import Files
from scoredle.web import views
from scoredle.words.calendar import Calendar, as_json
from scoredle.words.languages import LANGUAGES

MARKER, FORMAT, VERSION = ".scoredle-site", "scoredle-site", 1

_CALENDAR = "calendar.json"
_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent
_NEEDED_FIRST = "annotated-types", "lazy-loader", "platformdirs"
_NEEDED_LATER = "chardet et-xmlfile fsrs ijson openpyxl python-dateutil typing-extensions".split()
_NOT_OURS_TO_RUN = re.compile(
    r"cli/|server/|engine/compiler/|web/static/|site/(archives|builder|parts)|.*\.js$"
)
_NEVER_RUN = """
    _pyio _pyrepl argparse bdb cProfile cmd compileall configparser doctest filecmp fileinput
    ftplib getpass http imaplib mailbox modulefinder multiprocessing optparse pdb pickletools
    plistlib poplib profile pstats pty pyclbr pydoc pydoc_data shelve smtplib symtable tabnanny
    timeit tomllib trace unittest wave webbrowser wsgiref xmlrpc zipapp
    urllib/request urllib/robotparser xml/dom xml/sax
    numpy/conftest numpy/core numpy/ctypeslib numpy/f2py numpy/fft numpy/linalg/lapack_lite
    numpy/polynomial numpy/random numpy/testing dateutil/rrule dateutil/zoneinfo fsrs/optimizer
""".split()
_NOT_NEEDED = re.compile(
    rf"({'|'.join(_NEVER_RUN)})[./]|.*(\.dist-info|/tests|/include|/_examples|\.libs)/"
    r"|.*\.(pyi|pxd|a)$|numpy/_core/_(?!multiarray)\w+_tests\."
)
_AT_THE_ROOT = re.compile(r"icon.*|manifest.webmanifest|share-target.js")
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' {script}; style-src {style}; "
    "img-src 'self' blob: data:; manifest-src 'self'; worker-src 'self'; "
    "connect-src 'self' blob:; base-uri 'none'; form-action 'none'"
)
_PYODIDE_NOTICE = """Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, with the licences of CPython, Emscripten and the libraries that it is built from, is at
https://github.com/pyodide/pyodide. Here its standard library is compiled to bytecode."""


@result
class Site:
    """How many `files` were written, and their `bytes` in all."""

    bytes: int
    files: int


def build_site(
    folder: FilePath, default: Position, calendar: Calendar, progress: Reporter | None = None
) -> Site:
    """`default` has the word list and the rules that the page starts with.

    The folder must be new, empty, or one that this wrote. Files that others have put there stay,
    and so do the days of its calendar.
    """

    def report(done: int, note: str) -> None:
        if progress:
            progress(Progress(done, 5, note))

    try:
        earlier = _earlier_files(Path(folder))
        parts.check_tools()
        with suppress(StorageError):  # a calendar only grows, unless the earlier one is damaged
            known = Calendar.load(Path(folder, _CALENDAR), date.max)
            calendar = Calendar({**known, **calendar}, today=date.max)
        files = _site_files(default, report) | {_CALENDAR: as_json(calendar).encode()}
        _replace(Path(folder), earlier, files)
    except OSError as error:
        raise StorageError(f"Cannot write {error.filename or folder}: {error.strerror}") from None
    return Site(sum(map(len, files.values())), len(files))


def _site_files(default: Position, report: Callable[[int, str], None]) -> Files:
    """Whatever may change with a build has its hash in its name, so builds are never mixed."""
    if any(map(needs_segmenting, default.dictionary.words)):
        raise ScoredleError("The site cannot tell the letters of this word list's script apart")
    report(0, "downloading Pyodide and NumPy")
    pyodide, later = parts.pyodide(), parts.numpy() | parts.installed(*_NEEDED_LATER)
    first = parts.installed(*_NEEDED_FIRST)
    report(1, "compiling the kernels")
    ours, lists = _own_files(default), dict[str, bytes]()
    for code in LANGUAGES.keys() - {default.dictionary.lexicon.base_name}:
        names = [name for name in ours if re.search(f"/data/{code}/|/books/{code}-", name)]
        lists[f"{code}.zip"] = zipped({name: ours.pop(name) for name in names})
    engine = {
        "loader.js": pyodide["pyodide.mjs"],  # not every host knows the ending .mjs
        "runtime.js": pyodide["pyodide.asm.mjs"],
        "python.wasm": pyodide["pyodide.asm.wasm"],
    }
    archives = {
        "stdlib": _needed(parts.unzipped(pyodide["python_stdlib.zip"])),
        "later": _needed(later),
        "scoredle": ours | _needed(first),
    }
    for done, (name, sources) in enumerate(archives.items(), 2):
        report(done, "compiling bytecode")
        engine[f"{name}.zip"] = bytecode_archive(name, sources, pyodide)

    engine |= sorted(lists.items())
    static = read_files(_PACKAGE / "web" / "static")
    page = {name: static[name] for name in static if name.endswith(".js") and "/" in name}
    page |= {f"js/{name}": (_HERE / name).read_bytes() for name in ("engine.js", "vault.js")}
    page_folder = f"page-{digest(page)}"
    places = {name: f"engine/{digest({name: engine[name]})}-{name}" for name in engine}
    settings = {
        "config": plain(views.config(default, is_public=False)),
        "parts": {
            name: {"path": places[name], "bytes": len(engine[name]), "isList": name in lists}
            for name in engine
        },
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
    }
    index = _index(static, page_folder, settings)
    files = {places[name]: engine[name] for name in engine}
    files |= {f"{page_folder}/{name}": page[name] for name in page}
    files |= {name: static[name] for name in static if _AT_THE_ROOT.fullmatch(name)}
    sizes = {name: len(files[name]) for name in sorted(files)}
    build = json.dumps(
        {"index": index, "files": sizes, "lists": [places[one] for one in sorted(lists)]}
    )
    return files | {
        "worker.js": f"const BUILD = {build};\n".encode() + (_HERE / "offline.js").read_bytes(),
        "licences.txt": _licences(later | first),
        ".nojekyll": b"",  # or GitHub Pages would process the files first
        "index.html": index.encode(),
    }


def _own_files(default: Position) -> Files:
    from scoredle.engine.registry import source_digest

    def kernels() -> bytes:
        from scoredle.engine.compiler.wasm import wasm_library
        from scoredle.engine.variants import all_variants

        return wasm_library(all_variants())

    files = {
        name: one for name, one in read_files(_PACKAGE).items() if not _NOT_OURS_TO_RUN.match(name)
    }
    files["engine/libkernels.so"] = kept("kernels", source_digest(), kernels)
    files["site/default.pickle"] = _pickled(default)
    return {f"scoredle/{name}": content for name, content in files.items()}


def _pickled(default: Position) -> bytes:
    """Without what its word list has cached so far, which would make equal builds differ."""
    bare, dictionary = copy(default), copy(default.dictionary)
    bare.dictionary, dictionary.lexicon = dictionary, replace(dictionary.lexicon)
    return pickle.dumps(bare, protocol=5)


def _needed(files: Files) -> Files:
    return {name: content for name, content in files.items() if not _NOT_NEEDED.match(name)}


def _index(static: Files, page_folder: str, settings: object) -> str:
    """It holds the styles too, as a browser shows nothing while it waits for a stylesheet."""
    html, link = static["index.html"].decode(), r'  <link rel="stylesheet" href="(.*)">\n'
    inline = {
        "style": "".join(static[name].decode() for name in re.findall(link, html)).replace(
            "\r", ""
        ),
        "script": (_HERE / "boot.js").read_text("utf-8"),
    }
    hashes = {
        tag: f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
        for tag, text in inline.items()
    }
    data = json.dumps(settings).replace("<", "\\u003c")
    added = [
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY.format(**hashes)}">',
        f'<script id="site" type="application/json">{data}</script>',
        *(f"<{tag}>{text}</{tag}>" for tag, text in inline.items()),
    ]
    html = re.sub(link, "", html).replace('"js/', f'"{page_folder}/js/')
    return html.replace("<title>", "\n  ".join([*added, "<title>"]))


def _licences(packages: Files) -> bytes:
    own = {f"scoredle/{name}": text for name, text in read_files(_PACKAGE).items()}
    texts = {"Pyodide": _PYODIDE_NOTICE.encode()}
    for path in distribution("scoredle").files or ():
        if path.name == "LICENSE":
            texts["Scoredle"] = path.read_binary()
    with suppress(OSError):
        texts["Python"] = Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_bytes()
    is_licence = re.compile(r"(?i)/(licen[cs]e|notice|copying)[^/]*(?<!\.py)$").search
    texts |= {name: text for name, text in sorted((own | packages).items()) if is_licence(name)}
    return b"\n\n".join(f"==== {name} ====\n\n".encode() + text for name, text in texts.items())


def _earlier_files(folder: Path) -> list[str]:
    """Those of an earlier build. A folder that holds anything else, and no build, is refused."""
    if not folder.exists() or not any(folder.iterdir()):
        return []
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
        marker = json.loads((folder / MARKER).read_bytes())
        inside = (
            (folder / name).resolve().is_relative_to(folder.resolve()) for name in marker["files"]
        )
        if marker["format"] == FORMAT and all(inside):
            return list(marker["files"])
    raise ScoredleError(f"{folder} has files that this command did not write: name a new folder")


def _replace(folder: Path, earlier: list[str], files: Files) -> None:
    """The old build stays whole until the new one is, in case the folder is being served."""

    def mark(names: set[str]) -> None:
        marker = {"format": FORMAT, "version": VERSION, "files": sorted(names)}
        write_files(folder, {MARKER: json.dumps(marker, indent=1).encode()})

    mark({*earlier, *files})
    write_files(folder, files)
    for old in (folder / name for name in earlier if name not in files):
        old.unlink(missing_ok=True)
        with suppress(OSError):  # unless they hold something
            old.parent.rmdir()
            old.parent.parent.rmdir()
    mark(set(files))
