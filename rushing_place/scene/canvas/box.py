"""The canvas's box: where brushes can paint. Paint stays in the world when the box moves."""

from collections.abc import Iterable, Sequence
from typing import cast

import bpy
import numpy as np
from bpy.types import NodeTree, Object, Scene
from mathutils import Vector
from numpy.typing import NDArray

from ...blender.drivers import Transform, drive
from ...blender.inputs import write_inputs
from ...blender.names import RP_CANVAS_MASK
from ...blender.rigs import body_of
from ...blender.units import metre
from ...effects.parameters import Number
from ...errors import UserError
from ..surfaces.bounds import shape_corners
from . import RESOLUTION, SIZE
from .store import cell_size, new_mask, read_dabs, repaint
from .unsharing import unshare_paint

_MARGIN = 1.1
_STEP = 2 / 3  # of the box's size: it recentres when the object is this far towards an edge


def add_canvas(
    scene: Scene, around: Iterable[Object] = (), size: float = 0, resolution: int = RESOLUTION
) -> Object:
    """A cube that holds the objects `around`, or else stands at the 3D cursor."""
    size = checked("size", size, 0, 1e5)
    centre, fitted, around = scene.cursor.location, SIZE * metre(scene), set(around)
    scene.view_layers[0].update()
    # A grove or an instance has no bounds of its own.
    boxed = [each for each in around if np.ptp(each.bound_box, axis=0).any()]
    own = [each.matrix_world @ Vector(at) for each in boxed for at in each.bound_box]
    corners = np.array(own + shape_corners(scene.view_layers[0], around))
    if len(corners) and (extent := np.ptp(corners, axis=0).max()) > 0:
        centre, fitted = (np.min(corners, 0) + np.max(corners, 0)) / 2, float(extent) * _MARGIN
    size = max(size or fitted, 0.01)
    mask = new_mask("Canvas Mask", size / checked("resolution", resolution, 8, 2048))
    write_inputs(mask.nodes["Border"], {"stroke_size": size / 20})
    box = bpy.data.objects.new("Canvas", None)
    box.empty_display_type, box.empty_display_size = "CUBE", 1
    box.location, box.scale = centre, [size / 2] * 3
    box.matrix_world = box.matrix_basis
    box[RP_CANVAS_MASK] = mask
    scene.collection.objects.link(box)
    return box


def mask_of(canvas: Object) -> NodeTree:
    """The canvas's shader group, which any material can use."""
    return canvas[RP_CANVAS_MASK]


def editable_mask(canvas: Object) -> NodeTree:
    if not mask_of(canvas).is_editable:
        raise UserError(f"{canvas.name} is linked. Paint it in its own file.")
    unshare_paint(canvas)
    return mask_of(canvas)


def box_size(canvas: Object) -> NDArray[np.float64]:
    return np.abs(canvas.matrix_world.to_scale()) * canvas.empty_display_size * 2


def resolution_of(canvas: Object) -> int:
    return round(float(box_size(canvas).max()) / cell_size(mask_of(canvas)))


def set_resolution(canvas: Object, resolution: int) -> None:
    """Paint every stroke again, with this many cells along the box's longest side."""
    mask = editable_mask(canvas)
    cell = max(box_size(canvas).max(), 0.01) / checked("resolution", resolution, 8, 2048)
    repaint(mask, read_dabs(mask), cell)


def touches(canvas: Object, centre: Sequence[float], radius: float) -> bool:
    location, rotation, _ = canvas.matrix_world.decompose()
    inside = rotation.inverted() @ (Vector(centre) - location)
    return bool(np.linalg.norm((np.abs(inside) - box_size(canvas) / 2).clip(0)) <= radius)


def follow(canvas: Object, target: Object | None) -> None:
    """Recentre the box whenever `target` nears an edge, by drivers. None stops that."""
    if target and (target == canvas or target in canvas.children_recursive):
        raise UserError("A canvas cannot follow itself or its own child.")
    if target and canvas.parent:
        raise UserError(f"{canvas.name} has a parent. Clear that, so that it can follow.")
    canvas.driver_remove("location")
    if target is None:
        return
    body, bone = body_of(target)
    for axis, size in enumerate(box_size(canvas)):
        start, step = f"({canvas.location[axis]:.4f})", f"{max(size, 0.01) * _STEP:.4f}"
        expression = f"{start} + round((at - {start}) / {step}) * {step}"
        at = Transform(body, f"LOC_{'XYZ'[axis]}", bone)
        drive(canvas, "location", axis, expression, at=at)


def followed(canvas: Object) -> Object | None:
    curve = canvas.animation_data and canvas.animation_data.drivers.find("location")
    variable = curve and curve.driver.variables.get("at")
    return cast(Object | None, variable.targets[0].id) if variable else None


def checked(name: str, value: float, low: float, high: float) -> float:
    try:
        return Number(low, tip="", range=(low, high)).checked(value)
    except UserError as error:
        raise UserError(f"{name} {error}.") from None
