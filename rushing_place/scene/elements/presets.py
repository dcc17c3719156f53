"""Presets of the sky and what hangs in the air: a node group, and values for its inputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bpy.types import Modifier, Node, NodeTree, Scene

from ... import preset_files
from ...blender.inputs import (
    checked_inputs,
    field_named,
    group_of,
    read_inputs,
    reset_inputs,
    write_inputs,
)
from ...blender.lengths import in_metres
from ...errors import UserError
from ..library import key_of, node_group

KIND = "elements"
_KEYS = ("group", "values")


class ElementPreset(NamedTuple):
    name: str
    group: NodeTree
    values: dict[str, Any]

    def apply(self, holder: Node | Modifier) -> None:
        """What the preset does not name goes back to its default."""
        reset_inputs(holder)
        write_inputs(holder, self.values)


class ElementFile(NamedTuple):
    name: str
    description: str
    group: str
    """The key of its node group."""


def read_element(path: Path) -> ElementFile:
    """What a menu needs of a preset. Unlike `load_element`, this adds no group to the file."""
    with preset_files.opened(path, _KEYS) as document:
        return ElementFile(
            document["name"], document["description"], str(document.get("group", ""))
        )


def load_element(name_or_path: str | Path, groups: Sequence[str]) -> ElementPreset:
    """A preset for one of these groups, checked before anything in the scene changes."""
    with preset_files.opened(preset_files.locate(KIND, name_or_path), _KEYS) as document:
        if document.get("group") not in groups:
            raise UserError(f"This element needs a preset with group = {groups[0]!r}.")
        if not isinstance(values := document.get("values", {}), dict):
            raise UserError("values must be a table, headed [values].")
        group = node_group(document["group"])
        checked_inputs(group, values)
        return ElementPreset(document["name"], group, values)


def save_element(scene: Scene, holder: Node | Modifier, name: str, path: Path) -> None:
    """Write the values that an element has on this frame, except those that nodes set."""
    group = group_of(holder)
    values = {
        key: value
        for key, value in read_inputs(holder).items()
        if not getattr(field_named(holder, key)[0], "is_linked", False)
    }
    about = {"name": name, "description": group.description, "group": key_of(group)}
    preset_files.write(path, about | {"values": in_metres(group, values, scene)})


def shipped_for(groups: Sequence[str]) -> dict[str, str]:
    """The label of each shipped preset of these groups, by its name."""
    files = {name: read_element(path) for name, path in preset_files.shipped(KIND).items()}
    return {name: file.name for name, file in files.items() if file.group in groups}
