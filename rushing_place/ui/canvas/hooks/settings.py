"""What the Canvas panel remembers, and keeping the paint's pixels in step with undo."""

import bpy
from bpy.props import EnumProperty, FloatProperty, PointerProperty
from bpy.types import Scene

from ....blender.names import RP_CANVAS, RP_CANVAS_STAMP
from ....scene.canvas import is_canvas
from ...common.upkeep import AFTER_UNDO, Upkeep
from ..operators.make_paintable import MODES

_stamps: dict[int, object] = {}
"""Each image's stamp just before an undo, by `session_uid`."""


class CanvasSettings(bpy.types.PropertyGroup):
    canvas: PointerProperty(  # type: ignore[valid-type]
        name="Canvas",
        description="The canvas to paint, unless another is the active object",
        type=bpy.types.Object,
        poll=lambda _, obj: is_canvas(obj),
    )
    action: EnumProperty(  # type: ignore[valid-type]
        name="Action",
        description="What the brush does. Hold Ctrl for the other",
        items=[("PAINT", "Paint", "Add paint"), ("ERASE", "Erase", "Take paint away")],
    )
    radius: FloatProperty(  # type: ignore[valid-type]
        name="Radius",
        description="The brush's radius in the world",
        default=1.25,
        min=0.001,
        max=1e5,
        subtype="DISTANCE",
    )
    softness: FloatProperty(  # type: ignore[valid-type]
        name="Softness",
        description="The width of the edge that strokes break up, as a share of the radius",
        default=0.7,
        min=0,
        max=1,
        subtype="FACTOR",
    )
    mode: EnumProperty(  # type: ignore[valid-type]
        name="Mode", description="What paint does to the selected objects", items=MODES
    )
    material: PointerProperty(  # type: ignore[valid-type]
        name="Painted", description="The material that paint shows", type=bpy.types.Material
    )
    only: PointerProperty(  # type: ignore[valid-type]
        name="Only",
        description="Change just the parts with this material, such as a tree's leaves",
        type=bpy.types.Material,
    )
    brush: PointerProperty(  # type: ignore[valid-type]
        name="Brush", description="The animated object that paints", type=bpy.types.Object
    )
    reach: FloatProperty(  # type: ignore[valid-type]
        name="Reach",
        description="How far the object paints beyond its own size",
        min=0,
        max=1e5,
        subtype="DISTANCE",
    )


def _note_stamps() -> None:
    _stamps.clear()
    _stamps.update({image.session_uid: image.get(RP_CANVAS_STAMP) for image in bpy.data.images})


def _reload_changed(_scenes: object) -> None:
    """Undo brings back an image's packed file, but goes on showing the pixels it had loaded."""
    for image in bpy.data.images:
        if image.get(RP_CANVAS_STAMP) not in (None, _stamps.get(image.session_uid)):
            image.buffers_free()
            image.update_tag()


PIXELS = Upkeep(_reload_changed, events=AFTER_UNDO, before_undo=_note_stamps)


def register() -> None:
    bpy.utils.register_class(CanvasSettings)
    setattr(Scene, RP_CANVAS, PointerProperty(type=CanvasSettings))


def unregister() -> None:
    delattr(Scene, RP_CANVAS)
    bpy.utils.unregister_class(CanvasSettings)
