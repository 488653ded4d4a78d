"""Files and texts as people really have them, through the command line."""

import base64
import json
import re
from pathlib import Path

import pytest

CASES = [
    case
    for name in ("ordinary-input.json", "games-in.json", "tables.json")
    for case in json.loads((Path(__file__).parent / "data" / name).read_text("utf-8"))["cases"]
]


def pick(value, path):
    """A number indexes a list, and * maps over one."""
    if not path:
        return value
    key, _, rest = path.partition(".")
    if key == "*":
        return [pick(item, rest) for item in value]
    return pick(value[int(key) if isinstance(value, list) else key], rest)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_reference_cases(case, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, file in case.get("files", {}).items():
        text = file.get("text", "").encode(file.get("save_as", "utf-8"))
        Path(name).write_bytes(text or base64.b64decode(file.get("base64", "")))
    found = cli("", *case["args"], "--json", stdin=case.get("stdin", ""))
    assert any(
        found.status == one["exit"]
        and re.search(one.get("says", ""), found.err, re.IGNORECASE)
        and all(pick(found.json, path) == value for path, value in one.get("json", {}).items())
        for one in case["expect"]
    ), found
