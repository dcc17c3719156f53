"""The stylised copies that one assignment makes, and what each records of its original."""

from typing import Any

from bpy.types import Material

from ...blender.names import RP_BEFORE, RP_PRESET, RP_PRESET_SUM, RP_SLOT_WAS_DATA, RP_SOURCE
from ..surfaces.records import MESH_MATERIAL, is_mixed, source_of
from ..surfaces.shading import styled_node
from .bodiless import is_bodiless
from .presets import MaterialPreset
from .styling import styled_copy


class Restyler:
    def __init__(self, metre: float, *, takes_bodiless: bool) -> None:
        self._metre, self._takes_bodiless = metre, takes_bodiless
        self._copies: dict[object, Material] = {}

    def restyled(
        self,
        source: Material | None,
        preset: MaterialPreset | None,
        colours: str,
        before: dict[str, Any],
    ) -> Material | None:
        """One that has this preset already stays, with all that was tuned in it."""
        is_spared = is_bodiless(source) and not self._takes_bodiless
        if preset is None or is_spared or _has_preset(source_of(source), preset):
            return source
        key = source, preset.name, colours, before["link"], before.get("material")
        if key not in self._copies:
            self._copies[key] = _restyled(source, preset, colours, before, self._metre)
        return self._copies[key]

    def name_copies(self) -> None:
        """Once those that they replace are gone, so that they take plain names."""
        for copy in self._copies.values():
            copy.name = f"{copy[RP_BEFORE]['name']} {copy[RP_PRESET]}".strip()


def _has_preset(material: Material | None, preset: MaterialPreset) -> bool:
    return bool(material and styled_node(material) and material.get(RP_PRESET_SUM) == preset.digest)


def _restyled(
    source: Material | None,
    preset: MaterialPreset,
    colours: str,
    before: dict[str, Any],
    scale: float,
) -> Material:
    copy = styled_copy(source, preset, colours, scale)
    copy[RP_BEFORE] = before
    if source and is_mixed(source):
        # Style the unpainted source too, so that reverting the paint keeps the style.
        bare = source_of(source)
        if is_mixed(before.get("material")):
            before = {
                "link": "DATA" if source.get(RP_SLOT_WAS_DATA) else "OBJECT",
                "name": before["name"],
            }
            before[MESH_MATERIAL if before["link"] == "DATA" else "material"] = bare
        twin = copy[RP_SOURCE] = styled_copy(bare, preset, metre=scale)
        twin[RP_BEFORE] = dict(bare[RP_BEFORE]) if bare and RP_BEFORE in bare else before
        twin.name, copy[RP_SLOT_WAS_DATA] = f"{before['name']} {preset.name} Bare".strip(), False
    return copy
