"""Write the page's types for tsc, from the Python models: python tools/page_types.py"""

import inspect
from dataclasses import MISSING, fields, is_dataclass
from datetime import date
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from fastapi.routing import APIRoute

from scoredle.server import routes
from scoredle.web import models
from scoredle.web.calls import CALLS

TARGET = Path(__file__).resolve().parent.parent / "build" / "page-types.d.ts"
SIMPLE = {bool: "boolean", int: "number", float: "number", str: "string", date: "string"}
SIMPLE |= {NoneType: "null", bytes: "Blob"}

interfaces: dict[str, str] = {}


def typescript(kind: Any, is_request: bool = False) -> str:
    """In a request, a field with a default may be left out."""
    origin = get_origin(kind)
    parts = [typescript(part, is_request) for part in get_args(kind) if part is not ...]
    if origin in (Union, UnionType):
        return f"({' | '.join(parts)})"
    if origin is dict:
        return f"Record<string, {parts[1]}>"
    if origin is list or ... in get_args(kind):
        return f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if not is_dataclass(kind):
        return next(name for base, name in SIMPLE.items() if issubclass(kind, base))
    name = str(kind.__name__)  # type: ignore[union-attr]
    is_request = is_request and kind.__module__ == models.__name__
    if name not in interfaces:
        hints, lines = get_type_hints(kind), []
        for field in (field for field in fields(kind) if not field.name.startswith("_")):
            has_default = (field.default, field.default_factory) != (MISSING, MISSING)
            optional = "?" * (is_request and has_default)
            lines.append(f"{field.name}{optional}: {typescript(hints[field.name], is_request)};")
        interfaces[name] = f"interface {name} {{ {' '.join(lines)} }}"
    return name


def entry(route: str, function: Any) -> str:
    hints = get_type_hints(function)
    _, *parameters = inspect.signature(function).parameters.values()
    arguments = " ".join(
        f"{one.name}{'?' * (one.default is not one.empty)}: {typescript(hints[one.name], True)};"
        for one in parameters
    )
    reply = "unknown" if hints["return"] is str else typescript(hints["return"])
    return f'"{route}": {{ arguments: {{ {arguments} }}; reply: {reply} }};'


def main() -> None:
    functions = {f"{call.method} {call.path}": call.function for call in CALLS}
    for route in (*routes.api.routes, *routes.public_api.routes):
        assert isinstance(route, APIRoute)
        functions.setdefault(f"{min(route.methods or ())} {route.path}", route.endpoint)
    calls = [entry(*pair) for pair in functions.items()]
    typescript(models.Problem)
    lines = ["declare namespace api {", "interface Calls {", *calls, "}", *interfaces.values(), "}"]
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
