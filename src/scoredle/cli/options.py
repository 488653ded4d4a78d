"""The options that several commands share, each declared once."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property, wraps
from typing import Annotated, Any, cast

from typer import Argument, Option

from scoredle.actions.player import Player, Settings
from scoredle.cli.config import applicable, read_config
from scoredle.cli.terminal import note
from scoredle.errors import ScoredleError
from scoredle.game.boards import MAX_BOARDS, AnyPosition
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.game.variants import Variant
from scoredle.progress import Reporter
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode
from scoredle.sizes import DEFAULT_MEMORY, read_size
from scoredle.solver.limits import Limits
from scoredle.storage.autosave import Autosave
from scoredle.words.builtin import DEFAULT_LIST, LIST_NAMES
from scoredle.words.choice import load_dictionary, spelling_for
from scoredle.words.dictionary import Dictionary, before_day
from scoredle.words.puzzle_numbers import puzzle_day
from scoredle.words.readers.lists import Reading


def _option(panel: str, flag: str, metavar: str | None, text: str, **more: Any) -> Any:
    return Option(flag, metavar=metavar, help=text, rich_help_panel=panel, **more)


_FLAGS = {"dictionary_file": "dictionary", "mode_name": "mode", "guess_limit": "max_guesses"}
_LISTS, _FILES, _RULES = "Word lists", "Reading your own lists", "Rules"

Clues = Annotated[
    list[str] | None,
    Argument(metavar="CLUE", help="A guess and its colours, as in crane=NNYNG."),
]
BoardCount = Annotated[
    int | None,
    _option(_RULES, "--boards", "N", f"1 to {MAX_BOARDS} boards at once, with N + 5 guesses."),
]
AgainstAdversary = Annotated[
    bool, _option(_RULES, "--adversary", None, "The answer dodges your guesses, as in Absurdle.")
]
Picture = Annotated[
    str | None, Option("--image", metavar="FILE", help="Read the rows from a screenshot.")
]
Puzzle = Annotated[str | None, Option("--puzzle", metavar="N", help="The NYT puzzle's number.")]
Day = Annotated[
    str | None, Option("--date", metavar="DAY", help="Or its day: 2026-01-31, today or yesterday.")
]
Opening = Annotated[
    str | None, Option(metavar="WORD,WORD", help="Play these first, whatever the colours.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
StrategyName = Annotated[
    str, Option("--strategy", metavar="NAME", help="optimal, entropy or minimax.")
]
HighContrast = Annotated[
    bool,
    Option(
        "--high-contrast",
        envvar="SCOREDLE_HIGH_CONTRAST",
        show_envvar=False,
        help="Orange and blue tiles.",
    ),
]


@dataclass(frozen=True)
class Machine:
    """What a search may use. The fields are the library's arguments of the same names."""

    memory: Annotated[
        int,
        Option(
            metavar="SIZE",
            parser=read_size,
            show_default=False,
            help="The most memory for the search's memo, and for its table. Default: 2GB.",
        ),
    ] = DEFAULT_MEMORY
    threads: Annotated[
        int | None, Option(metavar="N", help="Threads to use. By default, one for each processor.")
    ] = None

    def limits(self, progress: Reporter | None = None) -> Limits:
        return Limits(memory=self.memory, threads=self.threads, progress=progress)


@dataclass(frozen=True)
class Setup:
    """The word lists and the rules, as given on the command line or in config.toml."""

    words: Annotated[
        str | None,
        _option(_LISTS, "--words", "NAME", f"{', '.join(LIST_NAMES)}. Default: {DEFAULT_LIST}."),
    ] = None
    dictionary_file: Annotated[
        str | None, _option(_LISTS, "--dictionary", "FILE", "Your own playable words.")
    ] = None
    answer_list: Annotated[
        str | None, _option(_LISTS, "--answer-list", "FILE|all", "The possible answers.")
    ] = None
    length: Annotated[int | None, _option(_LISTS, "--length", "N", "Letters in a word.")] = None
    prior: Annotated[
        str | None,
        _option(_LISTS, "--prior", "NAME|FILE", "common, flat, history, or a file."),
    ] = None
    used: Annotated[
        str | None, _option(_LISTS, "--used", "FILE", "Later answers, for --prior history.")
    ] = None
    guess_list: Annotated[
        str | None,
        _option(_LISTS, "--guess-list", "familiar|answers|all|FILE", "What the bot may play."),
    ] = None
    encoding: Annotated[
        str | None, _option(_FILES, "--encoding", "NAME", "For files not in Unicode: cp1251, ...")
    ] = None
    column: Annotated[
        str | None, _option(_FILES, "--column", "NAME|N", "The column or array with the words.")
    ] = None
    weight_column: Annotated[
        str | None, _option(_FILES, "--weight-column", "NAME|N", "The column with the weights.")
    ] = None
    decimal: Annotated[
        str | None, _option(_FILES, "--decimal", ".|,", "The decimal mark of the weights.")
    ] = None
    language: Annotated[
        str | None, _option(_FILES, "--language", "CODE", "tr gives Turkish rules of case.")
    ] = None
    fold_accents: Annotated[
        bool, _option(_FILES, "--fold-accents", None, "Treat é as e, and so on.")
    ] = False
    skip_names: Annotated[
        bool, _option(_FILES, "--skip-names", None, "Leave out capitalised entries.")
    ] = False
    mode_name: Annotated[
        str | None, _option(_RULES, "--mode", "MODE", "normal (the default), hard or strict.")
    ] = None
    hard: Annotated[bool, _option(_RULES, "--hard", None, "Short for --mode hard.")] = False
    guess_limit: Annotated[
        int | None,
        _option(
            _RULES, "--max-guesses", "N", f"Guesses in a game. Default: {DEFAULT_MAX_GUESSES}."
        ),
    ] = None
    from_config: frozenset[str] = frozenset()  # the fields that no flag gave

    def without_defaults(self, *names: str) -> "Setup":
        """Without these of the user's defaults, or without any."""
        dropped = self.from_config.intersection(names or self.from_config)
        blank = {one.name: one.default for one in fields(self) if one.name in dropped}
        return replace(self, **cast(Any, blank), from_config=self.from_config - dropped)

    @cached_property
    def dictionary(self) -> Dictionary:
        with self.player() as player:
            return player.dictionary(self.settings)

    @contextmanager
    def player(self, limits: Limits | None = None) -> Iterator[Player]:
        with Autosave() as archive:
            yield Player(self.default, archive, limits=limits or Limits())

    @property
    def default(self) -> Position:
        return Position(self.bare_dictionary, mode=self.mode, max_guesses=self.max_guesses)

    @property
    def settings(self) -> Settings:
        return Settings.of(self.default)

    @cached_property
    def bare_dictionary(self) -> Dictionary:
        """Without what the user's own games and calendar add to the prior."""
        names = inspect.signature(load_dictionary).parameters.keys() - {"dictionary"}
        options = {name: getattr(self, name) for name in names}
        return load_dictionary(dictionary=self.dictionary_file, **options)

    @property
    def reading(self) -> Reading:
        spelling = spelling_for(self.words, self.language, self.fold_accents)
        return Reading(spelling, self.encoding, self.column, self.skip_names)

    @property
    def given_dictionary(self) -> Dictionary | None:
        """The dictionary, unless that is left to the default."""
        given = self.words or self.dictionary_file or self.answer_list or self.length or self.prior
        return self.dictionary if given or self.guess_list else None

    @property
    def given_mode(self) -> str | None:
        if self.hard and self.mode_name not in (None, Mode.HARD):
            raise ScoredleError(f"Choose only one of --hard and --mode {self.mode_name}")
        return Mode.HARD if self.hard else self.mode_name

    @property
    def mode(self) -> str:
        return self.given_mode or Mode.NORMAL

    @property
    def max_guesses(self) -> int:
        return DEFAULT_MAX_GUESSES if self.guess_limit is None else self.guess_limit

    def position(self, clues: list[str] | None = None, day: date | None = None) -> Position:
        dictionary = before_day(self.dictionary, day)
        return Position(dictionary, clues or (), mode=self.mode, max_guesses=self.max_guesses)

    def seen(self, image: str | None) -> tuple[Clue, ...]:
        if image is None:
            return ()
        from scoredle.actions.reviews import read_picture  # slow to load, and seldom needed

        source = sys.stdin.buffer if image == "-" else image
        with self.player() as player:
            return read_picture(player, self.settings, source)

    def state(
        self, variant: Variant, clues: list[str] | None = None, puzzle: int | None = None
    ) -> AnyPosition:
        dictionary = before_day(self.dictionary, None if puzzle is None else puzzle_day(puzzle))
        return variant.start(dictionary, self.mode, self.guess_limit).with_clues(clues or ())


def last_of(words: list[str] | None, flag: str) -> str | None:
    if words and words[1:]:
        note(f"Only the last {flag} counts. To fix several words: --opening {','.join(words)}")
    return words[-1] if words else None


def opening_words(text: str | None) -> list[str] | None:
    return None if text is None else text.replace(",", " ").split()


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of a command's Setup and Machine as options of their own.

    The user's defaults stand in for those that are not given.
    """
    parameters = inspect.signature(command).parameters.values()
    groups = {one.name: one.annotation for one in parameters if one.annotation in (Setup, Machine)}
    shown = [one for one in parameters if one.name not in groups] + [
        one.replace(kind=one.KEYWORD_ONLY, default=False if one.default is False else None)
        for group in groups.values()
        for one in inspect.signature(group).parameters.values()
        if one.name != "from_config"
    ]

    @wraps(command)
    def run(**options: Any) -> None:
        given = {
            _FLAGS.get(name, name): value for name, value in options.items() if _is_given(value)
        }
        defaults = applicable(read_config(), given, command.__name__) if groups else {}
        taken = {
            name: defaults[flag] for name in options if (flag := _FLAGS.get(name, name)) in defaults
        }
        options |= taken | {"from_config": frozenset(taken)}
        for name, group in groups.items():
            own = {field.name: options.pop(field.name) for field in fields(group)}
            options[name] = group(**{key: value for key, value in own.items() if value is not None})
        options.pop("from_config", None)
        command(**options)

    run.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in shown}
    return run


def _is_given(value: object) -> bool:
    return value is not None and value is not False
