"""What an outline needs to know of the active camera."""

from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, MatrixSocket, SocketAccessor, VectorSocket

from ..group import GeometryGroup, GeometryTree
from ..shared.rendered import active_camera, rendered_setting

_PIXEL_WITH_NO_CAMERA = 0.005  # metres


class OutlineView(GeometryGroup):
    """The active camera's space, and the rays and pixels at points that lie in it."""

    class Outputs(SocketAccessor):
        to_camera: MatrixSocket
        handedness: FloatSocket
        ray: VectorSocket
        pixel: FloatSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        camera = active_camera()
        with g.Frame("The camera's space, in world units"):
            place = g.ObjectInfo(camera).o
            unscaled = g.CombineTransform(place.location, place.rotation).o.transform
            own = g.ObjectInfo(g.SelfObject()).o.transform
            to_camera = unscaled.invert() @ own
            handedness = g.Math.sign(own.determinant())
        with g.Frame("Rays and pixels"):
            lens = g.CameraInfo(camera).o
            has_lens = lens.clip_end > 0
            is_flat = lens.is_orthographic | ~has_lens
            position = g.Position().o.position
            ray = is_flat.switch.vector(position, (0, 0, -1))
            # At 100%, so that a smaller test render looks like the final one.
            height = rendered_setting("rows", rows="scene.render.resolution_y")
            zoom = g.SeparateMatrix(lens.projection_matrix).o.column_2_row_2
            # Negative behind the camera, which keeps it right along edges that pass the lens.
            pixel = has_lens.switch.float(_PIXEL_WITH_NO_CAMERA, ray.z * -2 / (zoom * height))

        to_camera >> tree.outputs.matrix("To Camera", description="From the object's space")
        handedness >> tree.outputs.float("Handedness", description="-1 if the object is mirrored")
        ray >> tree.outputs.vector("Ray", description="From the camera to the point")
        pixel >> tree.outputs.float("Pixel", description="A rendered pixel's height at the point")
