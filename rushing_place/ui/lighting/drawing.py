"""The Lighting panel: the time of day, the rig, lamps and baked light."""

from bpy.types import Context, UILayout

from .day import draw_day
from .lights import draw_lights


def draw_lighting(layout: UILayout, context: Context) -> None:
    draw_day(layout, context.scene)
    draw_lights(layout, context)
