"""The entries of the menus of presets and of effects."""

from bpy.types import Context, Scene, UILayout

from ...effects import all_effects
from ...effects.presets import by_group
from ...scene.assets.look_pictures import PLAIN_PICTURE
from ..common.pictures import icon_of
from .hooks import picker
from .panel import DeletePresetMenu
from .presets import LOOKS, picture_of


def draw_presets(layout: UILayout, context: Context) -> None:
    layout.operator_context = "INVOKE_DEFAULT"
    layout.operator("rushing_place.save_preset", text="Save as Preset...", icon="FILE_TICK")
    layout.operator("rushing_place.load_preset", text="Load Preset...", icon="FILEBROWSER")
    if any(preset.is_own for preset in LOOKS.presets()):
        layout.menu(DeletePresetMenu.bl_idname, icon="TRASH")
        folder = layout.operator("wm.path_open", text="Open Folder", icon="FILE_FOLDER")
        folder.filepath = str(LOOKS.own_folder())


def draw_presets_to_delete(layout: UILayout, context: Context) -> None:
    layout.operator_context = "INVOKE_DEFAULT"
    for name in [preset.name for preset in LOOKS.presets() if preset.is_own]:
        button = layout.operator("rushing_place.delete_preset", text=name, translate=False)
        button.name = name


def draw_effects_to_add(layout: UILayout, context: Context) -> None:
    for name, effect in all_effects().items():
        layout.operator("rushing_place.add_effect", text=effect.label).effect = name


def picker_items(scene: Scene) -> list[tuple[str, str, str, int, int]]:
    """Every preset under its group's title, and then the scene's look if it is none of them."""
    rows = []
    for title, presets in by_group(LOOKS.presets()).items():
        rows.append(("", title, "", 0))
        rows += [(p.key, p.name, p.description, icon_of(picture_of(p, scene))) for p in presets]
    current = picker.look_name(scene)
    if current not in [row[1] for row in rows if row[0]]:
        tip = "Keep the scene as it is"
        rows.append(("CURRENT", current or "No Look", tip, icon_of(PLAIN_PICTURE)))
    return [(*row, number) for number, row in enumerate(rows)]
