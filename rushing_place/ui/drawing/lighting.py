"""The Lighting panel: the time of day, the rig, lamps and baked light."""

from typing import Any

from .day import draw_day
from .lights import draw_lights


def draw_lighting(layout: Any, context: Any) -> None:
    draw_day(layout, context.scene)
    draw_lights(layout, context)
