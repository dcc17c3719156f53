"""Writing each offered group, with all that it uses, to a `.blend` of its own."""

import importlib
from pathlib import Path
from typing import Any

from ..blender.asset_marks import mark_asset
from ..blender.versions import write_stamped
from .group import Group


def offered_groups() -> list[Any]:
    folder, found = Path(__file__).parent, {}
    for path in sorted(folder.rglob("[a-z]*.py")):
        name = ".".join([__package__, *path.relative_to(folder).with_suffix("").parts])
        for member in vars(importlib.import_module(name)).values():
            is_group = isinstance(member, type) and issubclass(member, Group)
            if is_group and member.is_offered and hasattr(member, "create_group"):
                found[member.key] = member
    return [group for group in found.values() if not group.__abstractmethods__]


def write_group(group: Any, folder: Path) -> None:
    tree = group.create_group()
    mark_asset(tree)
    write_stamped(folder / f"{group.key}.blend", [tree])
    # Inside another group's file it would be listed a second time.
    tree.asset_clear()


def write_groups(folder: Path) -> None:
    for group in offered_groups():
        write_group(group, folder)
