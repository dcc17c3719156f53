from bpy.types import Context

from ...common.operator import Adding, select_only
from . import AddFromPreset, ElementMenu


class AddLightShaft(AddFromPreset, Adding):
    """Add rays from the selected light, or sunbeams that fall on the cursor"""

    bl_idname = "rushing_place.add_light_shaft"
    bl_label = "Add Light Shaft"
    preview = "sunbeams"
    add_icon = "LIGHT_SPOT"

    def run(self, context: Context) -> None:
        from ....scene.elements.air import add_light_shaft

        scene, preset = context.scene, self.preset_path()
        lights = [each for each in context.selected_objects if each.type == "LIGHT"]
        light = context.object if context.object in lights else next(iter(lights), None)
        shaft = add_light_shaft(scene, preset, scene.cursor.location, light, context.collection)
        select_only(context, shaft)


class AddSoftParticles(AddFromPreset, Adding):
    """Add mist, smoke or sparks at the cursor, as cards that fade where they meet a surface"""

    bl_idname = "rushing_place.add_soft_particles"
    bl_label = "Add Soft Particles"
    preview = "mist"
    add_icon = "PARTICLES"

    def run(self, context: Context) -> None:
        from ....scene.elements.air import add_soft_particles

        scene, preset = context.scene, self.preset_path()
        particles = add_soft_particles(scene, preset, scene.cursor.location, context.collection)
        select_only(context, particles)


class RemoveCards(Adding):
    """Delete the active light shaft or soft particles"""

    bl_idname = "rushing_place.remove_cards"
    bl_label = "Remove Shaft or Particles"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.surfaces.choosing import air_modifier

        if not (air_modifier(context.object) and context.object.is_editable):
            return "Select a light shaft or soft particles of this file first"
        return super().poll_message(context)

    def run(self, context: Context) -> None:
        from ....scene.elements.air import remove_cards

        remove_cards(context.scene, [context.object])


class LightShaftMenu(ElementMenu):
    """Add a light shaft from a preset"""

    bl_idname = "RUSHING_PLACE_MT_add_light_shaft"
    operator, groups = AddLightShaft, ("light_shaft",)


class SoftParticlesMenu(ElementMenu):
    """Add soft particles from a preset"""

    bl_idname = "RUSHING_PLACE_MT_add_soft_particles"
    operator, groups = AddSoftParticles, ("soft_particles",)
