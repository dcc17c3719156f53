"""The Look, Tone and Effects panels, and the menus there."""

from bpy.types import Context

from ..common.panel import LOOK_TAB, Popover, TabMenu, TabPanel
from .hooks.picker import look_name


class UnderLookPanel(TabPanel):
    """A panel that is shown only while the scene has a look."""

    bl_category = LOOK_TAB
    bl_options = set()

    @classmethod
    def poll(cls, context: Context) -> bool:
        # Blender polls the panels of closed tabs too, so this must not load the effects.
        return bool(look_name(context.scene))


class LookPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_look", "Look", 10
    subject, icon = "look", "IMAGE_RGB_ALPHA"
    bl_category = LOOK_TAB
    bl_options = set()


class TonePanel(UnderLookPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_tone", "Tone", 30
    subject, icon = "tone", "IMAGE_ZDEPTH"
    drawing = "tone"


class EffectsPanel(UnderLookPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_effects", "Effects", 20
    subject, icon = "effects", "SHADERFX"
    drawing = "effects"


class GalleryPopover(Popover):
    bl_idname, bl_label, bl_ui_units_x = "RUSHING_PLACE_PT_gallery", "All Looks", 57
    subject, drawing = "wide_gallery", "gallery"


class PresetMenu(TabMenu):
    """Save, load and delete your own presets"""

    bl_idname = "RUSHING_PLACE_MT_preset"
    bl_label = "Presets"
    subject, drawing = "presets", "menus"


class DeletePresetMenu(TabMenu):
    """Delete one of your own presets"""

    bl_idname = "RUSHING_PLACE_MT_delete_preset"
    bl_label = "Delete Preset"
    subject, drawing = "presets_to_delete", "menus"


class AddEffectMenu(TabMenu):
    """Add an effect to the look"""

    bl_idname = "RUSHING_PLACE_MT_add_effect"
    bl_label = "Add Effect"
    subject, drawing = "effects_to_add", "menus"
