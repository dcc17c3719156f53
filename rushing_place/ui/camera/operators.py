"""The operators that choose a camera and frame its shot."""

from bpy.props import FloatProperty, StringProperty
from bpy.types import Context, Object, Scene, SpaceView3D

from ..common.operator import BaseOperator, locked, polled


def shot_locked(scene: Scene) -> str:
    return "The scene is linked. Change it in its own file" if scene.library else locked(scene)


def lens_locked(scene: Scene) -> str:
    from ...scene.camera.framing import active_lens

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


class AddCamera(ShotEdit):
    """Add a camera that sees what this viewport sees, and shoot with it"""

    bl_idname = "rushing_place.add_camera"
    bl_label = "Add Camera from View"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) if space_in_use(context) else "There is no 3D viewport"

    def run(self, context: Context) -> None:
        from ...scene.camera.framing import add_camera

        add_camera(context.scene, polled(space_in_use(context)))
        look_through_camera(context)


class SwitchCamera(ShotEdit):
    """Shoot with this camera, and look through it"""

    bl_idname = "rushing_place.switch_camera"
    bl_label = "Switch Camera"

    name: StringProperty(name="Camera", description="The camera's name")  # type: ignore[valid-type]

    def run(self, context: Context) -> None:
        from ...scene.camera.framing import switch_camera

        switch_camera(context.scene, self.name)
        look_through_camera(context)


class SetLens(ShotEdit):
    """Fit a lens of this focal length, in millimetres. Shorter lenses see wider"""

    bl_idname = "rushing_place.set_lens"
    bl_label = "Set Lens"

    millimetres: FloatProperty(  # type: ignore[valid-type]
        name="Focal Length", description="In millimetres", default=50, min=1
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) or lens_locked(context.scene)

    def run(self, context: Context) -> None:
        context.scene.camera.data.lens = self.millimetres


class SetAspect(ShotEdit):
    """Give the frame this shape, for every camera. Its longer side keeps its pixels"""

    bl_idname = "rushing_place.set_aspect"
    bl_label = "Set Aspect"

    ratio: FloatProperty(  # type: ignore[valid-type]
        name="Ratio", description="Width over height", default=16 / 9, min=0.1, max=10
    )

    def run(self, context: Context) -> None:
        from ...scene.camera.framing import set_aspect

        set_aspect(context.scene, self.ratio)


class FocusOnSelected(ShotEdit):
    """Keep the selected object in focus as it moves, and turn depth of field on"""

    bl_idname = "rushing_place.focus_on_selected"
    bl_label = "Focus on Selected"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        unchosen = "" if _subject(context) else "Select the object to focus on"
        return super().poll_message(context) or lens_locked(context.scene) or unchosen

    def run(self, context: Context) -> None:
        from ...scene.camera.framing import focus_on

        focus_on(context.scene, polled(_subject(context)))


def _subject(context: Context) -> Object | None:
    objects = context.view_layer.objects
    selected = [each for each in objects.selected if each != context.scene.camera]
    return objects.active if objects.active in selected else next(iter(selected), None)
