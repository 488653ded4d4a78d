"""config.toml: a user's own defaults for the shared options. Only the commands read it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from scoredle.errors import ScoredleError
from scoredle.files import data_folder
from scoredle.files.text import read_text, tidy
from scoredle.phrases import listing, quoted
from scoredle.rules.letters import MAX_LENGTH, MIN_LENGTH, USUAL_LENGTH
from scoredle.rules.modes import Mode, read_mode
from scoredle.sizes import read_size
from scoredle.words.builtin import COMMON_LISTS, DEFAULT_LIST, list_lengths
from scoredle.words.history import HISTORY
from scoredle.words.priors import COMMON, FLAT

Options = Mapping[str, Any]  # by the names of their flags, with underscores

_RULES = {"mode", "max_guesses"}
# The others stay flat, as published results are.
_PLAYERS_COMMANDS = {"review", "hint", "assist", "play", "coach", "drill", "serve", "site"}
_MAX_BYTES = 100_000
_VAST_NUMBER = re.compile(r"(?m)^(?![ \t]*#).*?\b\d[\da-fA-Fxo_]{100}")
# The options that name a file, each with the values that do not.
_FILES = {
    "dictionary": (),
    "answer_list": ("all",),
    "prior": (FLAT.name, COMMON, HISTORY),
    "used": (),
    "guess_list": ("familiar", "answers", "all"),
}
_READING = "encoding", "column", "weight_column", "decimal", "language"
_TEXTS = "words", "mode", "memory", *_FILES, *_READING
_NUMBERS = {
    "length": range(MIN_LENGTH, MAX_LENGTH + 1),
    "max_guesses": range(1, 10**18),
    "threads": range(1, 10**18),
}
_SWITCHES = "hard", "high_contrast", "fold_accents", "skip_names"
_OF_ONE_LIST = {*_FILES, *_READING, "fold_accents", "skip_names"}


def config_path() -> Path:
    return data_folder() / "config.toml"


def read_config() -> Options:
    """`hard` is given as a `mode`."""
    if not (path := config_path()).is_file():
        return {}
    import tomllib  # most users have no such file

    text, found = tidy(read_text(path, ScoredleError, _MAX_BYTES)), dict[str, Any]()
    if vast := _VAST_NUMBER.search(text):  # Python can neither read nor print thousands of digits
        line = text.count("\n", 0, vast.end()) + 1
        raise ScoredleError(f"{path}, line {line}: that number is too large")
    try:
        entries = tomllib.loads(f"{text}\n")  # or a fault in the last line would have no number
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ScoredleError(f'{path}: {error}. Write each line as in prior = "history"') from None
    for key, value in entries.items():
        try:
            name, value = _read_entry(key.lower().lstrip("-").replace("-", "_"), value, path.parent)
            if value is not False and found.setdefault(name, value) != value:
                raise ScoredleError(f"an earlier line gives another {name}")
        except ScoredleError as error:
            place = re.search(rf"(?m)^[ \t\[\"']*{re.escape(key)}", text)
            line = text.count("\n", 0, place.end() if place else 0) + 1
            raise ScoredleError(f"{path}, line {line}: {error}") from None
    return found


def applicable(config: Options, given: Options, command: str) -> Options:
    """The defaults that no flag overrides, and that go with the flags that were `given`."""
    skipped = set(given)
    if given.keys() & {"words", "dictionary"}:
        skipped |= {"words", "dictionary"}
    is_past = command == "play" and given.keys() & {"date", "puzzle"}
    if is_past or given.get("strategy") == "crowd":  # these are about the NYT's game
        skipped |= {"words", "length", "dictionary", "answer_list"}
    if command == "drill":
        skipped |= {"dictionary", "answer_list"}
    if "hard" in given:
        skipped.add("mode")
    has_boards = given.get("boards", 1) > 1 or "," in given.get("answer", "")
    if has_boards or given.keys() & {"resume", "paste"}:  # these have rules of their own
        skipped |= _RULES
    if "adversary" in given:
        skipped |= {"max_guesses", "prior"}
    if "answer_list" in given or given.get("prior", FLAT.name) != FLAT.name:
        skipped |= {"answer_list", "prior"}
    kept = {name: value for name, value in config.items() if name not in skipped}
    own_file, words, length = _list_of({**kept, **given})
    if not own_file and length not in list_lengths(words):
        kept.pop("length", None)
    if _list_of(both := {**kept, **given}) != _list_of(config):  # its files are for other words
        own = (name for name in _OF_ONE_LIST if kept.get(name) not in _FILES.get(name, ()))
        kept = {name: kept[name] for name in kept.keys() - set(own)}
    if command in _PLAYERS_COMMANDS and not given.keys() & {"prior", "adversary"}:
        kept.setdefault("prior", COMMON)
    own_file, words, length = _list_of(both)
    if kept.get("prior") == HISTORY and words != DEFAULT_LIST and command in _PLAYERS_COMMANDS:
        kept["prior"] = COMMON
    lists = COMMON_LISTS if kept.get("prior") == COMMON else (DEFAULT_LIST,)
    has_it = not own_file and words in lists and length == USUAL_LENGTH
    if kept.get("prior") in (COMMON, HISTORY) and (
        not has_it or "answer_list" in {**kept, **given}
    ):
        del kept["prior"]
    if {**kept, **given}.get("prior") != HISTORY:
        kept.pop("used", None)
    return kept


def _list_of(options: Options) -> tuple[str | None, str, int]:
    words, length = options.get("words", DEFAULT_LIST), options.get("length", USUAL_LENGTH)
    return options.get("dictionary"), words, length


def _read_entry(name: str, value: Any, folder: Path) -> tuple[str, Any]:
    shown = name.replace("_", "-")
    if name in _SWITCHES:
        if not isinstance(value, bool):
            raise ScoredleError(f"{shown} is true or false, without quotes")
        return ("mode", Mode.HARD) if name == "hard" and value else (name, value)
    if name in _NUMBERS:
        if type(value) is not int or value not in _NUMBERS[name]:
            raise ScoredleError(f"{shown} cannot be {value!r:.40}: give a whole number, as in 6")
        return name, value
    if isinstance(value, dict):
        raise ScoredleError("the options stand at the top of the file, under no heading")
    if name not in _TEXTS:
        known = sorted(one.replace("_", "-") for one in (*_TEXTS, *_NUMBERS, *_SWITCHES))
        raise ScoredleError(f"{quoted(shown)} is no option here: choose {listing(known, 'or')}")
    if type(value) not in (str, int):
        raise ScoredleError(f"{shown} takes a text in quotes")
    return name, _read_text(name, str(value), folder)


def _read_text(name: str, text: str, folder: Path) -> Any:
    if name == "words":
        list_lengths(text)
    if name in _FILES and text not in _FILES[name]:
        # Unlike those of Path, these two take an unknown user or too long a name for no file.
        if not os.path.isfile(path := folder / os.path.expanduser(text)):  # noqa: PTH111, PTH113
            choices = listing([*_FILES[name], "a file that exists"], "or")
            raise ScoredleError(f"there is no {quoted(text)}: name {choices}")
        return str(path)
    return (
        read_mode(text.lower()) if name == "mode" else read_size(text) if name == "memory" else text
    )
