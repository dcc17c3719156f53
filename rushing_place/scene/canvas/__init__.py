"""The world canvas: a mask that is painted in space, and read by materials."""

from bpy.types import Object, Scene

from ...blender.names import RP_CANVAS_MASK

SIZE = 20.0
RESOLUTION = 96


def is_canvas(obj: Object | None) -> bool:
    return obj is not None and obj.get(RP_CANVAS_MASK) is not None


def canvases_in(scene: Scene) -> list[Object]:
    return [each for each in scene.objects if is_canvas(each)]
