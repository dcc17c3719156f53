from pathlib import Path

import bpy
from bpy.types import Context

from ...common.file_choosers import PresetChooser
from .assign_material import MaterialAction


class LoadMaterialPreset(PresetChooser, MaterialAction):
    """Assign a material preset's file to the selected objects"""

    bl_idname = "rushing_place.load_material_preset"
    bl_label = "Load Material Preset"

    def run(self, context: Context) -> None:
        self.assign(context, Path(bpy.path.abspath(self.filepath)))
