"""What a player keeps beside their games. Each is a JSON object, here and in exports."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from scoredle.errors import ScoredleError, StorageError, TooLargeError
from scoredle.leagues.groups import Group, read_group
from scoredle.results import from_plain, plain
from scoredle.sizes import show_size
from scoredle.storage.repository import Repository
from scoredle.training.drills import KeptDrill

Document = TypeVar("Document")

MAX_BYTES = 5_000_000  # of all that one player keeps


@dataclass(frozen=True)
class DocumentType(Generic[Document]):
    """One kind of document. `key` names it in the database and in exports.

    `joined` makes one of two that have the same name. `check` raises if one from outside is unfit.
    """

    key: str
    read: Callable[[Any], Document]
    name_of: Callable[[Document], str]
    joined: Callable[[Document, Document], Document]
    check: Callable[[Document], object]
    exported: Callable[[Document], Any] = plain
    is_copy: Callable[[Document, Document], bool] | None = None  # under another name

    def all(self, rows: Repository, name: str | None = None) -> list[Document]:
        return self.parse(rows.documents(self.key, name))

    def parse(self, bodies: list[str]) -> list[Document]:
        try:
            return [self.read(json.loads(body)) for body in bodies]
        except (TypeError, ValueError) as error:
            raise StorageError(f"The saved {self.key} are damaged: {error}") from None

    def get(self, rows: Repository, name: str) -> Document | None:
        return next(iter(self.all(rows, name)), None)

    def put(self, rows: Repository, *documents: Document) -> None:
        with rows.transaction():
            for one in documents:
                rows.put_document(self.key, self.name_of(one), json.dumps(plain(one)))
            if documents and rows.documents_size() > MAX_BYTES:
                most = show_size(MAX_BYTES)
                raise TooLargeError(f"A player can keep {most} of drills and groups")


DRILLS = DocumentType(
    "drills",
    partial(from_plain, KeptDrill),
    name_of=lambda kept: kept.drill.id,
    joined=lambda *both: max(both, key=lambda kept: kept.tried),
    check=KeptDrill.check,
)
GROUPS = DocumentType(
    "groups",
    read_group,
    lambda group: group.name.casefold(),
    Group.joined,
    Group.check,
    Group.exported,
    Group.is_copy_of,
)
_TYPES: tuple[DocumentType[Any], ...] = DRILLS, GROUPS

Documents = Mapping[str, list[Any]]  # by their types' keys


def all_documents(rows: Repository) -> Documents:
    return {each.key: each.all(rows) for each in _TYPES}


def exported_documents(rows: Repository) -> Documents:
    return {each.key: list(map(each.exported, each.all(rows))) for each in _TYPES}


def add_documents(rows: Repository, documents: Documents) -> None:
    """From a file or another device."""
    for each in _TYPES:
        kept, changed = {each.name_of(one): one for one in each.all(rows)}, set()
        own = list(kept.values())
        for new in documents.get(each.key, ()):
            is_copy = each.name_of(new) not in kept and each.is_copy
            renamed = next((one for one in own if is_copy(one, new)), new) if is_copy else new
            changed.add(name := each.name_of(renamed))
            kept[name] = each.joined(kept[name], new) if name in kept else new
        each.put(rows, *map(kept.__getitem__, changed))


def read_documents(export: Mapping[str, Any]) -> Documents:
    """Those of a JSON export. Raises ValueError if any is faulty."""
    found: dict[str, list[Any]] = {each.key: [] for each in _TYPES}
    for each in _TYPES:
        try:
            for one in export.get(each.key) or ():
                each.check(document := each.read(one))
                found[each.key].append(document)
        except (TypeError, ValueError, ScoredleError):
            number = len(found[each.key]) + 1
            raise ValueError(f"number {number:,} of its {each.key} is faulty") from None
    return found
