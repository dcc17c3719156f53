"""The frame that is stylised: its two matrices, its size, and where it lies in a viewport."""

import math
from dataclasses import dataclass, replace

from bpy.types import Context, Depsgraph, Object, RegionView3D, Scene
from mathutils import Matrix, Vector

from ...scene.camera.framing import projection_of

Rectangle = tuple[int, int, int, int]
"""Left, bottom, width and height, in a region's pixels."""

_LONGEST_ZOOMED = 3840
_CAMERA_CLIP_START = 0.1


@dataclass(frozen=True)
class Framing:
    camera_to_world: Matrix
    projection: Matrix
    size: tuple[int, int]

    @property
    def is_orthographic(self) -> bool:
        return self.projection[3][3] != 0

    def set_back(self, distance: float) -> "Framing":
        """The same orthographic picture, from further away."""
        step = Matrix.Translation((0, 0, distance))
        return replace(
            self, camera_to_world=self.camera_to_world @ step, projection=self.projection @ step
        )


def film_size(scene: Scene) -> tuple[float, float]:
    """The render's size, in square pixels."""
    render = scene.render
    scale, aspect = (
        render.resolution_percentage / 100,
        render.pixel_aspect_x / render.pixel_aspect_y,
    )
    return render.resolution_x * scale * aspect, render.resolution_y * scale


def through_camera(camera: Object, depsgraph: Depsgraph, size: tuple[int, int]) -> Framing:
    camera = camera.evaluated_get(depsgraph)
    return Framing(camera.matrix_world.normalized(), projection_of(camera, depsgraph), size)


def through_view(view: RegionView3D, size: tuple[int, int]) -> Framing:
    """All of a viewport's width, and as much of its height as this size holds."""
    projection = view.window_matrix.copy()
    projection[1] *= projection[0][0] / projection[1][1] * size[0] / size[1]
    if view.is_perspective:
        # A viewport sees from so close that distant depths come in steps, which look like creases.
        scale, offset = projection[2][2:]
        near, far = offset / (scale - 1), offset / (scale + 1) if scale < -1 else math.inf
        near = max(near, min(view.view_distance / 100, _CAMERA_CLIP_START, far / 2))
        projection[2][2:] = -(1 + near / far) / (1 - near / far), -2 * near / (1 - near / far)
    return Framing(view.view_matrix.inverted(), projection, size)


def on_screen(context: Context, depsgraph: Depsgraph) -> tuple[Framing, Rectangle]:
    """The camera's frame in camera view, and otherwise the whole region."""
    region, view, camera = context.region, context.region_data, context.space_data.camera
    whole = region.width, region.height
    if view.view_perspective != "CAMERA" or camera is None or camera.type != "CAMERA":
        return through_view(view, whole), (0, 0, *whole)

    framing = through_camera(camera, depsgraph, whole)
    to_region = view.window_matrix @ framing.projection.inverted()
    low, high = (to_region @ Vector((side, side, 0, 1)) for side in (-1, 1))
    left, bottom, right, top = (
        round((corner[axis] / corner.w + 1) / 2 * whole[axis])
        for corner in (low, high)
        for axis in (0, 1)
    )
    width, height = max(right - left, 1), max(top - bottom, 1)
    # Zoomed far in, the frame has too many pixels to draw, so a smaller one is enlarged.
    scale = min(1, max(_LONGEST_ZOOMED, *whole) / max(width, height))
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    return replace(framing, size=size), (left, bottom, width, height)
