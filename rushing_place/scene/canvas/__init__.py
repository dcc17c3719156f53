"""The world canvas: a mask that is painted in space, and read by materials."""

from typing import Any

MASK = "rp_canvas_mask"
STAMP = "rp_canvas_stamp"
"""On each image. It changes with the packed pixels, which shows when undo has changed them."""

SIZE = 20.0
RESOLUTION = 96


def is_canvas(thing: Any) -> bool:
    return thing is not None and thing.get(MASK) is not None


def canvases_in(scene: Any) -> list[Any]:
    return [each for each in scene.objects if is_canvas(each)]
