"""Presets of the sky and what hangs in the air: a node group, and values for its inputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ... import preset_files
from ...blender.inputs import checked_inputs, reset_inputs, write_inputs
from ...errors import UserError
from ..library import node_group

KIND = "elements"
_KEYS = ("group", "values")


class ElementPreset(NamedTuple):
    name: str
    group: Any
    values: dict[str, Any]

    def apply(self, holder: Any) -> None:
        """What the preset does not name goes back to its default."""
        reset_inputs(holder)
        write_inputs(holder, self.values)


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


def shipped_for(groups: Sequence[str]) -> dict[str, str]:
    """The label of each shipped preset of these groups, by its name."""
    labels = {}
    for name, path in preset_files.shipped(KIND).items():
        with preset_files.opened(path, _KEYS) as document:
            if document.get("group") in groups:
                labels[name] = document["name"]
    return labels


def description_of(name: str) -> str:
    """That of a shipped preset, or else nothing."""
    if (path := preset_files.shipped(KIND).get(name)) is None:
        return ""
    with preset_files.opened(path, _KEYS) as document:
        return document["description"]
