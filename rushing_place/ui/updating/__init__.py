"""The offer to update an older file's groups."""

import bpy
from bpy.types import Context

from ...blender.names import RP_KEY
from ..common.panel import LOOK_TAB, TabPanel


class UpdatePanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_update", "Older Version", 5
    subject, icon = "update", "INFO"
    bl_category = LOOK_TAB
    bl_options = set()

    @classmethod
    def poll(cls, context: Context) -> bool:
        # A file without our groups loads no effects.
        if not any(group.get(RP_KEY) for group in bpy.data.node_groups):
            return False
        from ...scene.updating.groups import outdated_groups

        return bool(outdated_groups())
