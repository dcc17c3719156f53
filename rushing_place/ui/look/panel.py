"""The Look, Tone and Effects panels, and the menus there."""

import bpy
from bpy.types import Context

from ..common.panel import TabPanel
from .hooks import picker
from .hooks.picker import look_name


class UnderLookPanel(TabPanel):
    """A panel that is shown only while the scene has a look."""

    bl_options = set()

    @classmethod
    def poll(cls, context: Context) -> bool:
        # Blender polls the panels of closed tabs too, so this must not load the effects.
        return bool(look_name(context.scene))


class LookPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_look", "Look", 10
    subject, icon = "look", "IMAGE_RGB_ALPHA"
    bl_options = set()


class TonePanel(UnderLookPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_tone", "Tone", 20
    subject, icon = "tone", "IMAGE_ZDEPTH"
    drawing = "tone"


class EffectsPanel(UnderLookPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_effects", "Effects", 30
    subject, icon = "effects", "SHADERFX"
    drawing = "effects"


class PresetMenu(bpy.types.Menu):
    """Choose a preset, or save, load and delete your own"""

    bl_idname = "RUSHING_PLACE_MT_preset"
    bl_label = "Presets"

    def draw(self, context: Context) -> None:
        from .presets import LOOKS, picture_of

        layout = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        for preset in LOOKS.presets():
            icon = picker.icon(picture_of(preset))
            layout.operator(
                "rushing_place.apply_look", text=preset.name, icon_value=icon, translate=False
            ).preset = preset.key
        layout.separator()
        layout.operator("rushing_place.save_preset", text="Save as Preset...", icon="FILE_TICK")
        layout.operator("rushing_place.load_preset", text="Load Preset...", icon="FILEBROWSER")
        if any(preset.is_own for preset in LOOKS.presets()):
            layout.menu(DeletePresetMenu.bl_idname, icon="TRASH")
            folder = layout.operator("wm.path_open", text="Open Folder", icon="FILE_FOLDER")
            folder.filepath = str(LOOKS.own_folder())


class DeletePresetMenu(bpy.types.Menu):
    """Delete one of your own presets"""

    bl_idname = "RUSHING_PLACE_MT_delete_preset"
    bl_label = "Delete Preset"

    def draw(self, context: Context) -> None:
        from .presets import LOOKS

        self.layout.operator_context = "INVOKE_DEFAULT"
        for name in [preset.name for preset in LOOKS.presets() if preset.is_own]:
            button = self.layout.operator("rushing_place.delete_preset", text=name, translate=False)
            button.name = name


class AddEffectMenu(bpy.types.Menu):
    """Add an effect to the look"""

    bl_idname = "RUSHING_PLACE_MT_add_effect"
    bl_label = "Add Effect"

    def draw(self, context: Context) -> None:
        from ...effects import all_effects

        for name, effect in all_effects().items():
            self.layout.operator("rushing_place.add_effect", text=effect.label).effect = name
