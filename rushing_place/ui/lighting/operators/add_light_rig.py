from bpy.types import Context

from ....blender.names import RP_HAS_RIG
from .base import LightingAction


class AddLightRig(LightingAction):
    """Stand key, fill and rim lights around the selection, or move the scene's rig there"""

    bl_idname = "rushing_place.add_light_rig"
    bl_label = "Add Light Rig"
    add_icon = "LIGHT_POINT"

    def run(self, context: Context) -> None:
        from ....scene.lighting.rig import add_light_rig

        add_light_rig(context.scene, context.selected_objects)


class RemoveLightRig(LightingAction):
    """Delete the key, fill and rim lights"""

    bl_idname = "rushing_place.remove_light_rig"
    bl_label = "Remove Light Rig"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        has_rig = RP_HAS_RIG in context.scene
        return super().poll_message(context) or ("" if has_rig else "The scene has no light rig")

    def run(self, context: Context) -> None:
        from ....scene.lighting.rig import remove_light_rig

        remove_light_rig(context.scene)
