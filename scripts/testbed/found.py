"""For a script that looks up what it has just made."""

from typing import TypeVar

Part = TypeVar("Part")


def found(part: Part | None) -> Part:
    assert part is not None
    return part
