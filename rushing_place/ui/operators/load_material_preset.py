from pathlib import Path
from typing import Any

import bpy

from .assign_material import MaterialAction
from .file_choosers import PresetChooser


class LoadMaterialPreset(PresetChooser, MaterialAction):
    """Assign a material preset's file to the selected objects"""

    bl_idname = "rushing_place.load_material_preset"
    bl_label = "Load Material Preset"

    def act(self, context: Any) -> None:
        self.assign(context, Path(bpy.path.abspath(self.filepath)))
