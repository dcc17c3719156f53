"""What an outline needs to know of the active camera."""

from typing import Any

from nodebpy import geometry as g

from ...blender.drivers import Read, drive
from ..group import GeometryGroup

_PIXEL_WITH_NO_CAMERA = 0.005  # metres


def rendered_setting(expression: str, **paths: str) -> Any:
    """A value driven by the settings of the `scene` or `view_layer` that is being evaluated."""
    value: Any = g.Value(0).o.value
    parts = {name: path.partition(".") for name, path in paths.items()}
    reads = {name: Read(None, path, 0, shown.upper()) for name, (shown, _, path) in parts.items()}
    drive(value.socket, "default_value", -1, expression, **reads)
    return value


class OutlineView(GeometryGroup):
    """The active camera's space, and the rays and pixels at points that lie in it."""

    def _build_group(self, tree: Any) -> None:
        camera: Any = g.ActiveCamera().o.active_camera
        with g.Frame("The camera's space, in world units"):
            place: Any = g.ObjectInfo(camera).o
            unscaled: Any = g.CombineTransform(place.location, place.rotation).o.transform
            own: Any = g.ObjectInfo(g.SelfObject()).o.transform
            to_camera = unscaled.invert() @ own
            handedness = g.Math.sign(own.determinant())
        with g.Frame("Rays and pixels"):
            lens: Any = g.CameraInfo(camera).o
            has_lens = lens.clip_end > 0
            is_flat = lens.is_orthographic | ~has_lens
            position: Any = g.Position().o.position
            ray = is_flat.switch.vector(position, (0, 0, -1))
            height = rendered_setting(
                "floor(rows * share / 100)",
                rows="scene.render.resolution_y",
                share="scene.render.resolution_percentage",
            )
            zoom: Any = g.SeparateMatrix(lens.projection_matrix).o.column_2_row_2
            # Negative behind the camera, which keeps it right along edges that pass the lens.
            pixel = has_lens.switch.float(_PIXEL_WITH_NO_CAMERA, ray.z * -2 / (zoom * height))

        to_camera >> tree.outputs.matrix("To Camera", description="From the object's space")
        handedness >> tree.outputs.float("Handedness", description="-1 if the object is mirrored")
        ray >> tree.outputs.vector("Ray", description="From the camera to the point")
        pixel >> tree.outputs.float("Pixel", description="A rendered pixel's height at the point")
