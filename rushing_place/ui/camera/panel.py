"""The Camera panel, and the menus there."""

import bpy
from bpy.types import Context

from ..common.panel import TabPanel


class CameraPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_camera", "Camera", 100
    subject, icon = "camera", "OUTLINER_OB_CAMERA"


class CameraMenu(bpy.types.Menu):
    """Choose the camera to shoot with"""

    bl_idname = "RUSHING_PLACE_MT_camera"
    bl_label = "Cameras"

    def draw(self, context: Context) -> None:
        from ...scene.camera.framing import cameras_in

        for camera in cameras_in(context.scene):
            icon = "OUTLINER_OB_CAMERA" if camera == context.scene.camera else "BLANK1"
            self.layout.operator(
                "rushing_place.switch_camera", text=camera.name, icon=icon, translate=False
            ).name = camera.name_full
