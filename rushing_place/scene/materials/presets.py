"""Material presets: a node group, values for its inputs and the few settings that it needs."""

import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bpy.types import Material, NodeTree

from ... import preset_files
from ...blender.inputs import checked_inputs
from ...errors import UserError, unknown
from ..library import ASSETS, node_group

KIND = "materials"

_SWITCH = (False, True)
SETTINGS: dict[str, tuple[str, tuple[str | bool, ...]]] = {
    "render_method": ("surface_render_method", ("dithered", "blended")),
    "displacement": ("displacement_method", ("bump", "displacement", "both")),
    "thickness": ("thickness_mode", ("sphere", "slab")),
    "backface_culling": ("use_backface_culling", _SWITCH),
    "transparency_overlap": ("use_transparency_overlap", _SWITCH),
    "transparent_shadow": ("use_transparent_shadow", _SWITCH),
    "raytraced_transmission": ("use_raytrace_refraction", _SWITCH),
    "bump_correction": ("cycles.use_bump_map_correction", _SWITCH),
    "emission_sampling": (
        "cycles.emission_sampling",
        ("none", "auto", "front", "back", "front_back"),
    ),
}
"""What a preset's [settings] may hold: each one's path in a material, and its choices."""


@dataclass(frozen=True)
class MaterialPreset:
    name: str
    description: str
    group: str
    values: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, str | bool] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        """It changes when the preset's file is edited."""
        return (
            f"{zlib.crc32(repr((self.name, self.group, self.values, self.settings)).encode()):08x}"
        )

    def checked_group(self) -> NodeTree:
        """Its node group, once that is known to be a material which takes these values."""
        group = node_group(self.group)
        sockets = [item for item in group.interface.items_tree if item.item_type == "SOCKET"]
        if not any(s.in_out == "OUTPUT" and s.socket_type == "NodeSocketShader" for s in sockets):
            raise UserError(f"{self.name}: the group {self.group!r} is not a material.")
        try:
            checked_inputs(group, self.values)
        except UserError as error:
            raise UserError(f"{self.name}: {error}") from None
        return group


def load_preset(name_or_path: str | Path) -> MaterialPreset:
    path = preset_files.locate(KIND, name_or_path)
    with preset_files.opened(path, ("group", "values", "settings")) as document:
        groups = sorted(each.stem for each in (ASSETS / "nodes").glob("*.blend"))
        if "group" not in document:
            raise UserError('A material preset names its node group, as in group = "toon".')
        if document["group"] not in groups:
            raise unknown("group", str(document["group"]), groups)
        values, settings = (_table(document, key) for key in ("values", "settings"))
        for name, value in settings.items():
            if name not in SETTINGS:
                raise unknown("setting", name, SETTINGS)
            if value not in (choices := SETTINGS[name][1]):
                raise UserError(f"{name} must be one of {', '.join(map(str, choices)).lower()}.")
        return MaterialPreset(
            document["name"], document["description"], document["group"], values, settings
        )


def save_preset(preset: MaterialPreset, path: Path) -> None:
    preset_files.write(path, {key: value for key, value in vars(preset).items() if value})


def read_setting(material: Material, name: str) -> str | bool:
    value = material.path_resolve(SETTINGS[name][0])
    return value.lower() if isinstance(value, str) else value


def as_held(setting: str | bool) -> str | bool:
    """A preset's setting, as Blender holds it."""
    return setting.upper() if isinstance(setting, str) else bool(setting)


def _table(document: dict[str, Any], key: str) -> dict[str, Any]:
    table = document.get(key, {})
    if not isinstance(table, dict):
        raise UserError(f"{key} must be a table, headed [{key}].")
    return table
