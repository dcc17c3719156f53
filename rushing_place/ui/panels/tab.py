"""The tab that holds every panel."""

from typing import Any

import bpy


class TabPanel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Rushing Place"
    layout: Any


class UnderLookPanel(TabPanel):
    """A panel that is shown only while the scene has a look."""

    @classmethod
    def poll(cls, context: Any) -> bool:
        # Blender polls the panels of closed tabs too, so this must not load the effects.
        from ..picker import look_name

        return bool(look_name(context.scene))
