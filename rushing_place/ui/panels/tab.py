"""The tab's panels, in order. What is in each is in `drawing`, which loads when it is opened."""

import importlib
from typing import Any

import bpy

from ..picker import look_name


class TabPanel(bpy.types.Panel):
    """Its `subject` names a module of `drawing`, and the function `draw_<subject>` there."""

    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Rushing Place"
    bl_options = {"DEFAULT_CLOSED"}
    layout: Any
    subject: str
    icon: str

    def draw_header(self, context: Any) -> None:
        self.layout.label(icon=self.icon)

    def draw(self, context: Any) -> None:
        drawing = importlib.import_module(f"..drawing.{self.subject}", __package__)
        getattr(drawing, f"draw_{self.subject}")(self.layout, context)


class UnderLookPanel(TabPanel):
    """A panel that is shown only while the scene has a look."""

    bl_options = set()

    @classmethod
    def poll(cls, context: Any) -> bool:
        # Blender polls the panels of closed tabs too, so this must not load the effects.
        return bool(look_name(context.scene))


class UpdatePanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_update", "Older Version", 5
    subject, icon = "update", "INFO"
    bl_options = set()

    @classmethod
    def poll(cls, context: Any) -> bool:
        # A file without our groups loads no effects.
        if not any(group.get("rp_key") for group in bpy.data.node_groups):
            return False
        from ...scene.updating import outdated_groups

        return bool(outdated_groups())


class LookPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_look", "Look", 10
    subject, icon = "look", "IMAGE_RGB_ALPHA"
    bl_options = set()


class TonePanel(UnderLookPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_tone", "Tone", 20
    subject, icon = "tone", "IMAGE_ZDEPTH"


class EffectsPanel(UnderLookPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_effects", "Effects", 30
    subject, icon = "effects", "SHADERFX"


class LightingPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_lighting", "Lighting", 40
    subject, icon = "lighting", "LIGHT_SUN"


class MaterialsPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_materials", "Materials", 50
    subject, icon = "materials", "MATERIAL"


class MeshOutlinesPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_mesh_outlines", "Mesh Outlines", 60
    subject, icon = "mesh_outlines", "MOD_LINEART"


class TreesPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_trees", "Trees", 70
    subject, icon = "trees", "OUTLINER_OB_CURVES"


class CanvasPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_canvas", "Canvas", 80
    subject, icon = "canvas", "BRUSH_DATA"


class ElementsPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_elements", "Elements", 90
    subject, icon = "elements", "MOD_OCEAN"


class PeoplePanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_people", "People", 95
    subject, icon = "people", "COMMUNITY"


class CameraPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_camera", "Camera", 100
    subject, icon = "camera", "OUTLINER_OB_CAMERA"


class FilmPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_film", "Film", 110
    subject, icon = "film", "RENDER_ANIMATION"


class ThumbnailsPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_thumbnails", "Thumbnails", 120
    subject, icon = "thumbnails", "IMGDISPLAY"
