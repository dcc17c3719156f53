"""An animated object as the brush. Each cell remembers the frame on which the brush reached it."""

from collections.abc import Sequence

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Vector

from ...blender.names import RP_BRUSHES
from ...blender.originals import keeping_frame
from ...errors import UserError
from . import store
from .box import checked, editable_mask, mask_of, touches
from .strokes import between
from .tiles import TRAIL, Dab


def record_trail(
    scene: Scene, canvas: Object, brush: Object, reach: float = 0, softness: float = 0.5
) -> int:
    """Paint where `brush` goes in the scene's frames, in place of any earlier trail of its.

    It paints a ball that holds it, and `reach` more. Returns its frames outside the box.
    """
    mask = editable_mask(canvas)
    reach, softness = checked("reach", reach, 0, 1e5), checked("softness", softness, 0, 1)
    if brush == canvas or scene.objects.get(brush.name) is None:
        raise UserError("The brush must be another object in this scene.")
    kinds = trails_of(canvas)
    kind = next((kind for kind, each in kinds.items() if each == brush), None)
    kind = kind or max(kinds, default=TRAIL - 1) + 1

    cell, outside = store.cell_size(mask), 0
    dabs: list[Dab] = []
    last, was_inside = None, False
    with keeping_frame(scene):
        for frame in range(scene.frame_start, scene.frame_end + 1):
            scene.frame_set(frame)
            (x, y, z), radius = _ball(brush.evaluated_get(bpy.context.evaluated_depsgraph_get()))
            dab = Dab(x, y, z, radius + reach, softness, kind, frame)
            is_inside = touches(canvas, dab[:3], dab.radius)
            outside += not is_inside
            # Scaling a brush to nothing lifts it.
            if dab.radius > 0 and not (last and last[:4] == dab[:4]):
                line = between(last, dab, cell) if last and last.radius > 0 else [dab]
                # A box that follows may have moved on since the last frame.
                is_whole = is_inside and was_inside
                dabs += [
                    each for each in line if is_whole or touches(canvas, each[:3], each.radius)
                ]
                store.check_dab_count(len(dabs))
            last, was_inside = dab, is_inside
    if not dabs:
        raise UserError(f"{brush.name} never reaches the canvas. Move the box, or let it follow.")

    # The dabs take the old trail's place in the order, so what was erased since stays erased.
    held = store.read_dabs(mask)
    turn = next((at for at, each in enumerate(held) if each.kind == kind), len(held))
    others = [each for each in held if each.kind != kind]
    store.repaint(mask, others[:turn] + dabs + others[turn:], cell)
    mask[RP_BRUSHES] = {str(number): each for number, each in (kinds | {kind: brush}).items()}
    return outside


def trails_of(canvas: Object) -> dict[int, Object | None]:
    """Each trail's brush, by the trail's number. A brush that has been deleted is None."""
    return {int(kind): brush for kind, brush in mask_of(canvas).get(RP_BRUSHES, {}).items()}


def remove_trail(canvas: Object, number: int) -> None:
    mask = editable_mask(canvas)
    if number not in trails_of(canvas):
        raise UserError(f"{canvas.name} has no trail {number}.")
    dabs = [dab for dab in store.read_dabs(mask) if dab.kind != number]
    store.repaint(mask, dabs, store.cell_size(mask))
    del mask[RP_BRUSHES][str(number)]


def _ball(brush: Object) -> tuple[Sequence[float] | Vector, float]:
    if not brush.is_evaluated:
        raise UserError(f"{brush.name} is disabled in viewports, where it does not move.")
    matrix = brush.matrix_world
    corners = np.array([matrix @ Vector(corner) for corner in brush.bound_box])
    centre = corners.mean(0)
    if np.ptp(brush.bound_box, axis=0).any():
        return centre.tolist(), float(np.linalg.norm(corners - centre, axis=1).max())
    return matrix.translation, brush.empty_display_size * max(map(abs, matrix.to_scale()))
