"""What the camera's operators share."""

from bpy.types import Context, Scene, SpaceView3D

from ....scene.camera.framing import active_lens
from ...common.operator import BaseOperator, locked


def shot_locked(scene: Scene) -> str:
    return "The scene is linked. Change it in its own file" if scene.library else locked(scene)


def lens_locked(scene: Scene) -> str:
    if (lens := active_lens(scene)) is None:
        return "The scene has no active camera. Add or choose one first"
    is_linked = lens.is_property_readonly("lens")
    return "The camera is linked. Change it in its own file" if is_linked else ""


def space_in_use(context: Context) -> SpaceView3D | None:
    """The 3D viewport in use or, from elsewhere, the first on screen."""
    areas = [context.area, *(context.screen.areas if context.screen else ())]
    spaces = (area.spaces.active for area in areas if area)
    return next((space for space in spaces if isinstance(space, SpaceView3D)), None)


def look_through_camera(context: Context) -> None:
    if space := space_in_use(context):
        space.use_local_camera = False
        space.region_3d.view_perspective = "CAMERA"


class ShotEdit(BaseOperator):
    """It changes the scene, which need not have a camera."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return shot_locked(context.scene)
