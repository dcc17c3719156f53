"""The Lighting panel: the time of day, the rig, lamps and baked light."""

from itertools import groupby

from bpy.types import Context, UILayout

from ..common.presets import draw_presets
from .day import draw_day
from .lights import draw_lights
from .presets import DAYS


def draw_lighting(layout: UILayout, context: Context) -> None:
    draw_day(layout, context.scene)
    draw_lights(layout, context)


def draw_day_menu(layout: UILayout, context: Context) -> None:
    for _, days in groupby(DAYS.presets(), lambda day: day.is_own):
        draw_presets(layout, "rushing_place.add_time_of_day", days)
        layout.separator()
    layout.operator_context = "INVOKE_DEFAULT"
    layout.operator("rushing_place.save_day", text="Save as Preset...", icon="FILE_TICK")
    layout.operator("rushing_place.load_day", text="Load Preset...", icon="FILEBROWSER")
    layout.operator(
        "rushing_place.apply_day_to_scenes", text="Apply to Scenes...", icon="SCENE_DATA"
    )
