"""What a player keeps beside their games. Each is a JSON object, here and in exports."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from scoredle.errors import ScoredleError, StorageError, TooLargeError
from scoredle.leagues.groups import Group
from scoredle.results import from_plain, plain
from scoredle.sizes import show_size
from scoredle.storage.queries import Games
from scoredle.storage.schedule import KeptDrill

Document = TypeVar("Document")

MAX_BYTES = 5_000_000  # of all that one player keeps


@dataclass(frozen=True)
class Shelf(Generic[Document]):
    """One kind of document. `key` names it in the database and in exports.

    `joined` makes one of two that have the same name. `check` raises if one from outside is unfit.
    """

    key: str
    kind: type[Document]
    name_of: Callable[[Document], str]
    joined: Callable[[Document, Document], Document]
    check: Callable[[Document], object]

    def all(self, rows: Games, name: str | None = None) -> list[Document]:
        return self.parse(rows.documents(self.key, name))

    def parse(self, bodies: list[str]) -> list[Document]:
        """Many take long, so this is best done after the transaction that fetched them."""
        try:
            return [from_plain(self.kind, json.loads(body)) for body in bodies]
        except (TypeError, ValueError) as error:
            raise StorageError(f"The saved {self.key} are damaged: {error}") from None

    def get(self, rows: Games, name: str) -> Document | None:
        return next(iter(self.all(rows, name)), None)

    def put(self, rows: Games, *documents: Document) -> None:
        for one in documents:
            rows.put_document(self.key, self.name_of(one), json.dumps(plain(one)))
        if documents and rows.documents_size() > MAX_BYTES:
            raise TooLargeError(f"A player can keep {show_size(MAX_BYTES)} of drills and groups")


DRILLS = Shelf(
    "drills",
    KeptDrill,
    name_of=lambda kept: kept.drill.id,
    joined=lambda *both: max(both, key=lambda kept: kept.tried),
    check=KeptDrill.check,
)
GROUPS = Shelf("groups", Group, lambda group: group.name.casefold(), Group.joined, Group.check)
SHELVES: tuple[Shelf[Any], ...] = DRILLS, GROUPS

Documents = Mapping[str, list[Any]]  # by their shelves' keys


def all_documents(rows: Games) -> Documents:
    return {shelf.key: shelf.all(rows) for shelf in SHELVES}


def add_documents(rows: Games, documents: Documents) -> None:
    """From a file or another device."""
    for shelf in SHELVES:
        kept, changed = {shelf.name_of(one): one for one in shelf.all(rows)}, set()
        for new in documents.get(shelf.key, ()):
            changed.add(name := shelf.name_of(new))
            kept[name] = shelf.joined(kept[name], new) if name in kept else new
        shelf.put(rows, *map(kept.__getitem__, changed))


def read_documents(export: Mapping[str, Any]) -> Documents:
    """Those of a JSON export. Raises ValueError if any is faulty."""
    found: dict[str, list[Any]] = {shelf.key: [] for shelf in SHELVES}
    for shelf in SHELVES:
        try:
            for one in export.get(shelf.key) or ():
                shelf.check(document := from_plain(shelf.kind, one))
                found[shelf.key].append(document)
        except (TypeError, ValueError, ScoredleError):
            number = len(found[shelf.key]) + 1
            raise ValueError(f"number {number:,} of its {shelf.key} is faulty") from None
    return found
