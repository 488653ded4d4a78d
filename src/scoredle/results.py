"""Results: frozen records with a short repr, and their plain form for JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from datetime import date
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, dataclass_transform, get_args, get_origin, get_type_hints

Record = TypeVar("Record")

_LONGEST_FIELD = 30
_LONGEST_REPR = 140

_field_types: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def result(kind: type[Record]) -> type[Record]:
    """A frozen dataclass whose repr shows its first short fields, and notebooks its tables."""
    kind.__repr__ = _brief  # type: ignore[method-assign]
    kind._repr_html_ = _as_html  # type: ignore[attr-defined]
    return dataclass(frozen=True)(kind)


def plain(value: Any) -> Any:
    """Dataclasses as dictionaries of their public fields, tuples as lists and days as text."""
    if is_dataclass(value):
        return {key: plain(item) for key, item in _public_fields(value).items()}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, date) else value


def from_plain(kind: Any, value: Any) -> Any:
    """The reverse, for a declared type. Unknown keys are dropped. Raises TypeError or ValueError.

    It stands in for pydantic, which the site lacks.
    """
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return None if value is None and NoneType in parts else from_plain(parts[0], value)
    if origin in (list, tuple) and isinstance(value, list):
        return origin(from_plain(parts[0], item) for item in value)
    if origin is dict and isinstance(value, dict):
        return {key: from_plain(parts[1], item) for key, item in value.items()}
    if is_dataclass(kind) and isinstance(value, dict):
        kinds = _field_types(kind)
        return kind(**{key: from_plain(kinds[key], value[key]) for key in value.keys() & kinds})  # type: ignore[operator]
    is_text = not origin and (kind is date or issubclass(kind, str))
    if origin or not isinstance(value, str if is_text else (int, float) if kind is float else kind):
        raise TypeError(f"{value!r:.40} is not of the right type")
    return date.fromisoformat(str(value)) if kind is date else kind(value)


def records_html(title: str, *tables: Sequence[Mapping[str, object]]) -> str:
    from scoredle.markup import notebook_html, table_html  # few runs need it

    return notebook_html(title, (table_html(rows) for rows in tables if rows))


def _as_html(record: object) -> str:
    fields = _public_fields(record)
    lists = {k: v for k, v in fields.items() if isinstance(v, tuple) and v and is_dataclass(v[0])}
    figures = {key: value for key, value in fields.items() if key not in lists}
    tables = ([_public_fields(item) for item in items] for items in lists.values())
    return records_html(type(record).__name__, [figures], *tables)


def _public_fields(record: object) -> dict[str, Any]:
    return {key: item for key, item in vars(record).items() if not key.startswith("_")}


def _brief(record: object) -> str:
    text = f"<{type(record).__name__}"
    for name, value in _public_fields(record).items():
        shown = f"{value:.4f}" if isinstance(value, float) else str(value)
        shown = shown if shown.isprintable() else ascii(shown)
        if len(shown) > _LONGEST_FIELD and isinstance(value, tuple | dict):
            shown = f"[{len(value):,}]"
        if len(text) > _LONGEST_REPR:
            return f"{text} ...>"
        if value is not None and (len(shown) <= _LONGEST_FIELD or name == "problem"):
            text += f" {name}={shown}"
    return f"{text}>"
