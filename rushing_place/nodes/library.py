"""Writing each offered group, with all that it uses, to a `.blend` of its own."""

import importlib
import inspect
from pathlib import Path

from ..blender.asset_marks import mark_asset
from ..blender.versions import write_stamped
from .group import GeometryGroup, ShaderGroup


def offered_groups() -> list[type[ShaderGroup | GeometryGroup]]:
    folder, found = Path(__file__).parent, {}
    for path in sorted(folder.rglob("[a-z]*.py")):
        name = ".".join([__package__, *path.relative_to(folder).with_suffix("").parts])
        for member in vars(importlib.import_module(name)).values():
            is_group = isinstance(member, type) and issubclass(member, ShaderGroup | GeometryGroup)
            if is_group and member.is_offered:
                found[member.key] = member
    return [group for group in found.values() if not inspect.isabstract(group)]


def write_group(group: type[ShaderGroup | GeometryGroup], folder: Path) -> None:
    tree = group.create_group()
    mark_asset(tree)
    write_stamped(folder / f"{group.key}.blend", [tree])
    # Left as an asset, it would be listed again in the file of each group that uses it.
    tree.asset_clear()


def write_groups(folder: Path) -> None:
    for group in offered_groups():
        write_group(group, folder)
