"""The files in releases/, which pinning.py made with each release's own code. They never change."""

from pathlib import Path

FOLDER = Path(__file__).parent / "releases"
RELEASES = ("b1e93ca", "457f245", "a6d1dff")  # the oldest first


def as_far_as(found, released):
    """`found` without the keys that have been added since the release."""
    if isinstance(found, dict) and isinstance(released, dict):
        return {key: as_far_as(found[key], released[key]) for key in released if key in found}
    if isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        return list(map(as_far_as, found, released))
    return found


def assert_same_export(found, released):
    assert released["games"]
    for part in released.keys() & {"games", "drills", "groups"}:
        assert as_far_as(found[part], released[part]) == released[part], part
