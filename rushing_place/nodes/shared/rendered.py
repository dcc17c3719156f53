"""What geometry nodes can know of the scene that is being rendered."""

from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, ObjectSocket

from ...blender.drivers import Read, drive


def rendered_setting(expression: str, **paths: str) -> FloatSocket:
    """A value driven by the settings of the `scene` or `view_layer` that is being evaluated."""
    value = g.Value(0).o.value
    parts = {name: path.partition(".") for name, path in paths.items()}
    reads = {name: Read(None, path, 0, shown.upper()) for name, (shown, _, path) in parts.items()}
    drive(value.socket, "default_value", -1, expression, **reads)
    return value


def active_camera() -> ObjectSocket:
    """The active camera, once it has been evaluated.

    In a background scene, Blender's node gives the rendered scene's camera but waits for its own.
    """
    with g.Frame("A driver waits for the camera of the scene that is rendered"):
        place, lens = "scene.camera.matrix_world[0][3]", "scene.camera.data.lens"
        zero = rendered_setting("0 * (place + lens)", place=place, lens=lens)
        return (zero < 1).switch.object(None, g.ActiveCamera().o.active_camera)
