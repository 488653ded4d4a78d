"""A certificate's header, and what a checked one shows. `checker.py` does the checking."""

import gzip
import hashlib
import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from scoredle.errors import ScoredleError, StorageError
from scoredle.files import FilePath, write_atomically
from scoredle.game.position import Position, word_sets
from scoredle.game.state import ClueLike
from scoredle.parallel import thread_count
from scoredle.phrases import listing, percent, plural, printable
from scoredle.progress import Progress, Reporter
from scoredle.rules.clues import Clue
from scoredle.rules.letters import PLAIN, letters_of
from scoredle.rules.modes import read_mode
from scoredle.trees import checker
from scoredle.trees.checker import FORMAT, LOSS, VERSION, RefusalError, Rules, Situation, require
from scoredle.trees.results import Verification
from scoredle.trees.tree import Cost, Tree
from scoredle.words.builtin import LIST_NAMES, list_lengths
from scoredle.words.dictionary import Dictionary
from scoredle.words.priors import FLAT

Header = dict[str, Any]

_OWN_PRIOR = "certificate", "The weights are those that the certificate lists."


def spelled(word: str) -> str:
    """If a letter takes several code points, dots stand between all the letters."""
    letters = letters_of(word)
    return ("." if max(map(len, letters)) > 1 else "").join(letters)


def header_for(position: Position, guess: str | None) -> Header:
    """A certificate's first line, but for the strategy."""
    lists, name = _lists(position), position.dictionary.name
    return {
        "format": FORMAT,
        "version": VERSION,
        "list": name if _are_lists_of(name, lists) else None,
        "mode": str(position.mode),
        "max_guesses": position.max_guesses,
        "clues": [f"{spelled(word)}={pattern}" for word, pattern in position.clues],
        "guess": guess and spelled(guess),
        **lists,
    }


def write_certificate(path: FilePath, header: Header, tree: Tree, claims: Iterable[str]) -> None:
    first = json.dumps(header | {"strategy": _nested(tree)}, ensure_ascii=False)
    packed, digest = io.BytesIO(), hashlib.sha256()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        for line in chain([first], claims):
            file.write(data := f"{line}\n".encode())
            digest.update(data)
        file.write(f"end {digest.hexdigest()}\n".encode())
    write_atomically(path, packed.getvalue(), StorageError)


def verify_certificate(
    path: FilePath,
    dictionary: Dictionary | None,
    clues: Iterable[ClueLike] | None,
    mode: str | None,
    max_guesses: int | None,
    threads: int | None,
    progress: Reporter | None,
) -> Verification:
    threads, mode = thread_count(threads), mode and read_mode(mode)

    def report(done: int) -> None:
        if progress:
            progress(Progress(done, header["claims"], "claims checked"))

    try:
        with checker.refusing():
            header = checker.read_header(Path(path))
            for name, given in (("mode", mode), ("max_guesses", max_guesses)):
                cause = f"its {name.replace('_', '-')} is {header[name]!s:.40}, not {given}"
                require(given in (None, header[name]), cause)
            _check_words(game := Rules(header), dictionary)
            _check_position(header, dictionary, clues)
            cost = checker.check(Path(path), game, threads, report)
            return _verification(game, cost, dictionary)
    except RefusalError as refusal:
        return Verification(False, 0, 0, 0, 0, {}, (printable(str(refusal)),))


def _check_words(game: Rules, dictionary: Dictionary | None) -> None:
    """The checker knows no list by name, and lets the dots say where a letter ends."""
    lists = [dictionary] if dictionary else []
    if (name := game.header["list"]) is not None:
        cause = f"its words are not those of the list {name!s:.40}"
        require(_are_lists_of(name, game.header), cause)
        lists.append(Dictionary.builtin(name, game.length))
    for word in game.words:
        require(spelled(word.replace(".", "")) == word, f"{word!a:.40} has malformed letters")
    played = game.header["guess"], *(clue.split("=")[0] for clue in game.header["clues"])
    for word in filter(None, played):
        is_known = all(word in map(spelled, known.words) for known in lists)
        require(is_known, f"{word!a:.40} is no word of its list")


def _check_position(
    header: Header, dictionary: Dictionary | None, clues: Iterable[ClueLike] | None
) -> None:
    """The checker takes the header's lists and clues as they are. These are the caller's."""
    own = [Clue(*clue.replace(".", "").split("=")) for clue in header["clues"]]
    if dictionary is not None:
        try:
            given = _lists(Position(dictionary, own, max_guesses=header["max_guesses"]))
        except ScoredleError:
            raise RefusalError("its clues are not for the given word list") from None
        differences = {
            "answers": given["answers"].keys() != header["answers"].keys(),
            "guesses": set(given["guesses"]) != set(header["guesses"]),
        }
        kinds = [kind for kind in differences if differences[kind]]
        kinds = kinds or ["weights"] * (given["answers"] != header["answers"])
        whose = f" those of the list {header['list']}, and" if header["list"] else ""
        require(not kinds, f"its {listing(kinds or [''])} are{whose} not the given ones")
    if clues is not None:
        named = *header["guesses"], *header["answers"], *(one.guess for one in own)
        words = dictionary or Dictionary([word.replace(".", "") for word in named])
        try:
            typed = Position(words, clues, max_guesses=header["max_guesses"]).clues
        except ScoredleError as error:
            raise RefusalError(f"the given clues are not its own: {error}") from None
        cause = f"its clues are {' '.join(header['clues']) or 'none'}, not the given ones"
        require([f"{spelled(word)}={shown}" for word, shown in typed] == header["clues"], cause)


def _verification(game: Rules, packed: int, dictionary: Dictionary | None) -> Verification:
    header, left = game.header, game.start.left
    turns = Counter(_turns(game, game.start, header["strategy"]))
    counts = Cost(turns[left + 1], sum(turns.elements()), turns.total())
    cost = Cost(*divmod(packed, LOSS), int(game.weights[game.start.answers].sum()))
    prior = (FLAT.name, FLAT.note) if cost == counts else _OWN_PRIOR
    name, note = (dictionary.prior.name, dictionary.prior.note) if dictionary else prior
    return Verification(
        ok=True,
        games=counts.weight,
        total=counts.total,
        losses=counts.losses,
        depth=min(max(turns), left),
        distribution={turn: turns[turn] for turn in sorted(turns) if turn <= left},
        problems=(),
        mean=cost.mean,
        prior=name,
        prior_note=note,
        optimal=True,
        shown=printable(_statement(game, cost, counts, dictionary)),
    )


def _turns(game: Rules, node: Situation, strategy: list[Any], turn: int = 1) -> Iterator[int]:
    """What each game counts in the total."""
    guess, branches = game.number[strategy[0]], strategy[1]
    yield from [turn] * (guess in node.answers)
    for then in game.split(node, guess):
        if then.left:
            yield from _turns(game, then, branches[game.colours(guess, then.answers[0])], turn + 1)
        else:
            yield from [turn + 1] * len(then.answers)


def _statement(game: Rules, cost: Cost, counts: Cost, dictionary: Dictionary | None) -> str:
    header, is_given = game.header, dictionary is not None
    spelling = dictionary.lexicon.spelling if dictionary else PLAIN
    first = spelling.capitals(spelling.normalise(header["strategy"][0].replace(".", "")))
    rivals = f"no strategy beats its own, which starts with {first}"
    if header["guess"] is not None:
        rivals = f"no strategy that starts with {first} beats its own"
    value = f"a total of {cost.total:,} guesses, with {cost.losses:,} lost"
    if cost != counts:
        value = f"a weighted mean of {cost.mean:.4f} guesses, with {percent(cost.win_chance)} won"
        value += "" if is_given else " by the weights that it lists"
    lists = "the given lists" if is_given else "its own lists"
    lists = f"the list {header['list']}" if header["list"] else lists
    after = f" after {' '.join(header['clues'])}" * bool(header["clues"])
    unlisted = []
    if header["guess"] is not None and header["guess"] not in header["guesses"]:
        unlisted.append(f"{first} as the first")
    if not game.is_listed[game.start.answers].all():
        unlisted.append("any answer that still fits")
    besides = f", besides {listing(unlisted)}" if unlisted else ""
    return (
        f"The certificate proves that {rivals}: {value}, "
        f"over {plural(counts.weight, 'answer')}{after}, "
        f"in {header['mode']} mode with {plural(header['max_guesses'], 'row')}, "
        f"on {lists} with {plural(len(header['guesses']), 'word')} to guess{besides}."
    )


def _nested(tree: Tree) -> list[Any]:
    return [spelled(tree.guess), {shown: _nested(one) for shown, one in tree.branches.items()}]


def _lists(position: Position) -> Header:
    """The header's `answers` and `guesses`. The latter lack those answers that must fit."""
    dictionary = position.dictionary
    answers = position.candidates if position.widened else dictionary.answers
    guesses = dictionary.lexicon.guess_set | (
        0 if dictionary.lexicon.answers_must_fit else word_sets(position).candidates
    )
    return {
        "answers": dict(zip(map(spelled, answers), dictionary.weights(answers), strict=True)),
        "guesses": list(map(spelled, dictionary.lexicon.index.words_in(guesses))),
    }


def _are_lists_of(name: str, lists: Header) -> bool:
    answers, guesses = set(lists["answers"]), set(lists["guesses"])
    if name not in LIST_NAMES or (length := len(min(answers))) not in list_lengths(name):
        return False
    builtin = Dictionary.builtin(name, length)
    return (answers, guesses) == (
        set(builtin.answers),
        set(builtin.lexicon.guess_list or builtin.words),
    )
