"""The interface of the camera."""

from ..common.panel import TabMenu, TabPanel


class CameraPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_camera", "Camera", 100
    subject, icon = "camera", "OUTLINER_OB_CAMERA"


class CameraMenu(TabMenu):
    """Choose the camera to shoot with"""

    bl_idname = "RUSHING_PLACE_MT_camera"
    bl_label = "Cameras"
    subject = "camera_menu"
