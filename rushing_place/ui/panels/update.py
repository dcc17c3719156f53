"""The offer to update, shown only in a file that holds older groups."""

from typing import Any

import bpy

from .tab import TabPanel


class UpdatePanel(TabPanel):
    bl_idname = "RUSHING_PLACE_PT_update"
    bl_label = "Older Version"
    bl_order = 5

    @classmethod
    def poll(cls, context: Any) -> bool:
        # Blender polls the panels of closed tabs too. A file without our groups loads no effects.
        if not any(group.get("rp_key") for group in bpy.data.node_groups):
            return False
        from ...scene.updating import outdated_groups

        return bool(outdated_groups())

    def draw(self, context: Any) -> None:
        note = self.layout.column(align=True)
        note.scale_y = 0.8
        note.label(text="This file has older node groups,")
        note.label(text="and renders as it always did.")
        self.layout.operator("rushing_place.update_groups", icon="FILE_REFRESH")
