from bpy.props import BoolProperty
from bpy.types import Context

from ....blender.names import RP_HAS_RIG
from ....errors import UserError
from . import LightingAction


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


class ChooseLamps(LightingAction):
    """Let materials that work out their own light follow the selected lamps, up to four"""

    bl_idname = "rushing_place.choose_lamps"
    bl_label = "Choose Selected Lamps"

    clear: BoolProperty(  # type: ignore[valid-type]
        name="Clear", description="Choose none, whatever is selected", options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        from ....scene.lighting.lamps import choosable, choose_lamps

        lamps = [] if self.clear else choosable(context.scene, context.selected_objects)
        if not (lamps or self.clear):
            raise UserError("Select up to four lights. The rig, sun and moon count already.")
        choose_lamps(context.scene, lamps)


class SwitchAtDusk(LightingAction):
    """Choose whether the selected lamps come on at dusk and go out at dawn, or stay on"""

    bl_idname = "rushing_place.switch_at_dusk"
    bl_label = "Come On at Dusk"

    at_dusk: BoolProperty(  # type: ignore[valid-type]
        name="At Dusk",
        description="Off leaves the lamps always on",
        default=True,
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.lighting.dusk import lamps_among

        has_lamps = lamps_among(context.selected_objects)
        return super().poll_message(context) or ("" if has_lamps else "Select some lights")

    def run(self, context: Context) -> None:
        from ....scene.lighting.dusk import switch_at_dusk

        switch_at_dusk(context.selected_objects, at_dusk=self.at_dusk)
