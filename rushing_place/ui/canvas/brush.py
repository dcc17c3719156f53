"""The canvas's brush in a viewport: its ring, and the stroke that follows a drag."""

import math
import time
from collections.abc import Sequence

from bpy.types import Context
from bpy_extras import view3d_utils
from gpu_extras.presets import draw_circle_2d
from mathutils import Vector

from ...scene.canvas.strokes import Stroke

_JOINED = 2  # Two hits that are fewer brush radii apart than this count as one surface.
_HALVINGS = 5  # How often a quick move is split, to find the surfaces that it crossed.


def surface_under(context: Context, pixel: Sequence[float]) -> Vector | None:
    """The point that the viewport shows at this pixel, or None."""
    view = context.region, context.region_data, pixel
    direction = view3d_utils.region_2d_to_vector_3d(*view)
    start = view3d_utils.region_2d_to_origin_3d(*view, clamp=context.space_data.clip_end / 2)
    is_hit, point, *_ = context.scene.ray_cast(context.evaluated_depsgraph_get(), start, direction)
    return point if is_hit else None


class Drag:
    """Takes a stroke over the surfaces that the cursor passes."""

    def __init__(self, stroke: Stroke) -> None:
        self.stroke = stroke
        self.pixel: Sequence[float] | None = None
        self.point: Vector | None = None

    def move_to(self, context: Context, pixel: Sequence[float]) -> None:
        self._move(context, pixel, surface_under(context, pixel), _HALVINGS)

    def _move(
        self, context: Context, pixel: Sequence[float], point: Vector | None, halvings: int
    ) -> None:
        near = max(self.stroke.radius, self.stroke.tiles.cell) * _JOINED
        is_joined = (
            point is not None and self.point is not None and math.dist(point, self.point) < near
        )
        is_on_surface = point is not None or self.point is not None
        if not is_joined and is_on_surface and self.pixel and halvings:
            middle = [(a + b) / 2 for a, b in zip(self.pixel, pixel, strict=True)]
            self._move(context, middle, surface_under(context, middle), halvings - 1)
            self._move(context, pixel, point, halvings - 1)
            return
        if not is_joined:
            self.stroke.lift()
        if point is not None:
            self.stroke.reach(point[:])
        self.pixel, self.point = pixel, point


class _Cursor:
    """The surface under the brush, and when to look for it again."""

    point: Vector | None = None
    due = 0.0


def draw_ring(context: Context, place: tuple[int, int]) -> None:
    region, view = context.region, context.region_data
    if (start := time.monotonic()) > _Cursor.due:
        _Cursor.point = surface_under(context, (place[0] - region.x, place[1] - region.y))
        # Rays are slow in a heavy scene, so they get a tenth of the time at most.
        _Cursor.due = start + (time.monotonic() - start) * 10
    if _Cursor.point is not None:
        depth = (view.perspective_matrix @ _Cursor.point.to_4d()).w
        scale = view.window_matrix[0][0] * region.width / 2 / max(depth, 1e-6)
        radius = context.scene.rp_canvas.radius * scale
        draw_circle_2d(place, (0, 0, 0, 1), radius + 1, segments=64)
        draw_circle_2d(place, (1, 1, 1, 1), radius, segments=64)
