from pathlib import Path
from typing import TYPE_CHECKING

from bpy.props import StringProperty
from bpy.types import Context

from ...common.operator import BaseOperator
from ...common.preset_operators import ApplyPreset, PresetOperator

if TYPE_CHECKING:
    from ....scene.materials.presets import MaterialPreset
    from ...common.presets import Presets


class WithMaterials(PresetOperator):
    @staticmethod
    def presets() -> "Presets":
        from ..presets import MATERIALS

        return MATERIALS


class MaterialAction(BaseOperator):
    """It restyles the selection."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if context.mode.startswith("EDIT"):
            return "Leave Edit Mode first"
        return "" if context.selected_objects else "Select the objects first"

    def assign(self, context: Context, preset: "MaterialPreset | Path") -> None:
        from ....scene.elements.restyling import follow_materials
        from ....scene.materials.assigning import assign_material

        changed, skipped = assign_material(context.scene, context.selected_objects, preset)
        follow_materials(changed)
        if skipped:
            names = ", ".join(each.name for each in skipped[:5]) + "…" * (len(skipped) > 5)
            self.report({"WARNING"}, f"These are linked, and keep their materials: {names}")


class AssignMaterial(WithMaterials, ApplyPreset, MaterialAction):
    """Restyle the selected objects, keeping their colours, textures, normal maps and alpha"""

    bl_idname = "rushing_place.assign_material"
    bl_label = "Assign Material"

    preset: StringProperty(  # type: ignore[valid-type]
        name="Preset",
        description="The name of a shipped or saved preset, or the path of a preset's file",
        default="toon",
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        self.assign(context, self.presets().find(self.preset))
