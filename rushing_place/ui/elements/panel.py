"""The Elements panel, and the menus there."""

from typing import Any

import bpy
from bpy.types import Context

from ..common.panel import TabPanel


class ElementsPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_elements", "Elements", 90
    subject, icon = "elements", "MOD_OCEAN"


class ElementMenu(bpy.types.Menu):
    bl_label = "Presets"
    layout: Any
    action: str
    groups: tuple[str, ...]

    def draw(self, context: Context) -> None:
        from ...scene.elements.presets import shipped_for

        for name, label in shipped_for(self.groups).items():
            self.layout.operator(f"rushing_place.{self.action}", text=label).preset = name


class SkyMenu(ElementMenu):
    """Add a sky from a preset, or give the sky that preset's values"""

    bl_idname = "RUSHING_PLACE_MT_add_sky"
    action, groups = "add_sky", ("sky",)


class LightShaftMenu(ElementMenu):
    """Add a light shaft from a preset"""

    bl_idname = "RUSHING_PLACE_MT_add_light_shaft"
    action, groups = "add_light_shaft", ("light_shaft",)


class SoftParticlesMenu(ElementMenu):
    """Add soft particles from a preset"""

    bl_idname = "RUSHING_PLACE_MT_add_soft_particles"
    action, groups = "add_soft_particles", ("soft_particles",)


class LookThroughMenu(ElementMenu):
    """Choose how the selected character stays in sight"""

    bl_idname = "RUSHING_PLACE_MT_add_look_through"
    action, groups = "add_look_through", ("look_through", "silhouette")
