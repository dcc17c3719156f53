"""The operators that assign, revert, save and load materials."""

from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import StringProperty
from bpy.types import Context

from ..common.file_choosers import PresetChooser
from ..common.operator import BaseOperator
from ..common.preset_operators import ApplyPreset, PresetOperator, SaveToFile

if TYPE_CHECKING:
    from ...scene.materials.presets import MaterialPreset
    from ..common.presets import Presets


class WithMaterials(PresetOperator):
    @staticmethod
    def presets() -> "Presets":
        from .presets import MATERIALS

        return MATERIALS


class MaterialAction(BaseOperator):
    """It restyles the selection."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if context.mode.startswith("EDIT"):
            return "Leave Edit Mode first"
        return "" if context.selected_objects else "Select the objects first"

    def assign(self, context: Context, preset: "MaterialPreset | Path") -> None:
        from ...scene.elements.restyling import follow_materials
        from ...scene.materials.assigning import assign_material

        changed, skipped = assign_material(context.scene, context.selected_objects, preset)
        follow_materials(changed)
        for reason in dict.fromkeys(skipped.values()):
            first, *more = (obj.name for obj in skipped if skipped[obj] == reason)
            others = f" and {len(more)} more" * bool(more)
            self.report({"WARNING"}, f"Skipped {first}{others}: it {reason}.")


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


class LoadMaterialPreset(PresetChooser, MaterialAction):
    """Assign a material preset's file to the selected objects"""

    bl_idname = "rushing_place.load_material_preset"
    bl_label = "Load Material Preset"

    def run(self, context: Context) -> None:
        self.assign(context, Path(bpy.path.abspath(self.filepath)))


class RevertMaterial(MaterialAction):
    """Give the selected objects their own materials back"""

    bl_idname = "rushing_place.revert_material"
    bl_label = "Revert Material"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ...scene.materials.assigning import can_revert, surfaces_among

        if reason := super().poll_message(context):
            return reason
        has_any = any(map(can_revert, surfaces_among(context.selected_objects)))
        return "" if has_any else "The selection has its own materials"

    def run(self, context: Context) -> None:
        from ...scene.elements.restyling import follow_materials
        from ...scene.materials.assigning import revert_material

        follow_materials(revert_material(context.selected_objects))


class SaveMaterialPreset(WithMaterials, SaveToFile):
    """Save the active material as a preset. In the suggested folder, it gets a button"""

    bl_idname = "rushing_place.save_material_preset"
    bl_label = "Save Material Preset"
    bl_options = set()

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ...scene.surfaces.shading import active_style, styled_node

        is_ours = styled_node(active_style(context.object))
        return "" if is_ours else "Assign a material to the active object first"

    def suggested_name(self, context: Context) -> str:
        return "My Material"

    def write(self, context: Context, name: str, path: Path) -> None:
        from ...scene.materials.presets import save_preset
        from ...scene.materials.styling import preset_of
        from ...scene.surfaces.shading import active_style

        material = active_style(context.object)
        assert material
        save_preset(preset_of(context.scene, material, name), path)
