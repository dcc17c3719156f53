"""The menus that the panels open."""

from itertools import groupby
from typing import Any

import bpy

from .. import picker


class PresetMenu(bpy.types.Menu):
    """Choose a preset, or save, load and delete your own"""

    bl_idname = "RUSHING_PLACE_MT_preset"
    bl_label = "Presets"
    layout: Any

    def draw(self, context: Any) -> None:
        from ..catalogue import own_folder, picture_of, presets

        layout = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        for preset in presets():
            icon = picker.icon(picture_of(preset))
            layout.operator(
                "rushing_place.apply_look", text=preset.name, icon_value=icon, translate=False
            ).preset = preset.key
        layout.separator()
        layout.operator("rushing_place.save_preset", text="Save as Preset...", icon="FILE_TICK")
        layout.operator("rushing_place.load_preset", text="Load Preset...", icon="FILEBROWSER")
        if any(preset.is_own for preset in presets()):
            layout.menu(DeletePresetMenu.bl_idname, icon="TRASH")
            folder = layout.operator("wm.path_open", text="Open Folder", icon="FILE_FOLDER")
            folder.filepath = str(own_folder())


class DeletePresetMenu(bpy.types.Menu):
    """Delete one of your own presets"""

    bl_idname = "RUSHING_PLACE_MT_delete_preset"
    bl_label = "Delete Preset"
    layout: Any

    def draw(self, context: Any) -> None:
        from ..catalogue import presets

        self.layout.operator_context = "INVOKE_DEFAULT"
        for name in [preset.name for preset in presets() if preset.is_own]:
            button = self.layout.operator("rushing_place.delete_preset", text=name, translate=False)
            button.name = name


class AddEffectMenu(bpy.types.Menu):
    """Add an effect to the look"""

    bl_idname = "RUSHING_PLACE_MT_add_effect"
    bl_label = "Add Effect"
    layout: Any

    def draw(self, context: Any) -> None:
        from ...effects import all_effects

        for name, effect in all_effects().items():
            self.layout.operator("rushing_place.add_effect", text=effect.label).effect = name


class SpeciesMenu(bpy.types.Menu):
    layout: Any
    action: str

    def draw(self, context: Any) -> None:
        from ..shelves import TREES

        for tree in sorted(TREES.presets(), key=lambda each: each.name.casefold()):
            self.layout.operator(f"rushing_place.{self.action}", text=tree.name).preset = tree.key


class AddTreeMenu(SpeciesMenu):
    """Add a painted tree at the cursor, or grow trees along the selected curves"""

    bl_idname = "RUSHING_PLACE_MT_add_tree"
    bl_label = "Add Tree"
    action = "add_tree"


class ScatterTreesMenu(SpeciesMenu):
    """Scatter trees of one species over the selected mesh"""

    bl_idname = "RUSHING_PLACE_MT_scatter_trees"
    bl_label = "Scatter on Ground"
    action = "scatter_trees"


class ChangeSpeciesMenu(SpeciesMenu):
    """Give the tree the values of a preset, and keep its curve"""

    bl_idname = "RUSHING_PLACE_MT_change_species"
    bl_label = "Change Species"
    action = "change_species"


class ElementMenu(bpy.types.Menu):
    bl_label = "Presets"
    layout: Any
    action: str
    groups: tuple[str, ...]

    def draw(self, context: Any) -> None:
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


class CameraMenu(bpy.types.Menu):
    """Choose the camera to shoot with"""

    bl_idname = "RUSHING_PLACE_MT_camera"
    bl_label = "Cameras"
    layout: Any

    def draw(self, context: Any) -> None:
        from ...scene.cameras import cameras_in

        for camera in cameras_in(context.scene):
            icon = "OUTLINER_OB_CAMERA" if camera == context.scene.camera else "BLANK1"
            self.layout.operator(
                "rushing_place.switch_camera", text=camera.name, icon=icon, translate=False
            ).name = camera.name_full


class DayMenu(bpy.types.Menu):
    """Take the day's colours and settings from a preset"""

    bl_idname = "RUSHING_PLACE_MT_day"
    bl_label = "Days"
    layout: Any

    def draw(self, context: Any) -> None:
        from ..shelves import DAYS

        layout = self.layout
        for _, days in groupby(DAYS.presets(), lambda day: day.is_own):
            for day in days:
                options = {"text": day.name, "translate": False}
                layout.operator("rushing_place.add_time_of_day", **options).preset = day.key
            layout.separator()
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("rushing_place.save_day", text="Save as Preset...", icon="FILE_TICK")
        layout.operator("rushing_place.load_day", text="Load Preset...", icon="FILEBROWSER")
        layout.operator(
            "rushing_place.apply_day_to_scenes", text="Apply to Scenes...", icon="SCENE_DATA"
        )
