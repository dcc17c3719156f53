"""Adding, choosing and setting cameras, through Blender's own properties."""

import bpy
from bpy.types import Camera, Depsgraph, Object, RenderSettings, Scene, SpaceView3D
from mathutils import Matrix

from ...blender.rigs import body_of
from ...errors import UserError, unknown

# A viewport's lens is given for a sensor twice as wide as a new camera's.
_VIEWPORT_SENSOR = 72


def cameras_in(scene: Scene) -> list[Object]:
    return sorted((each for each in scene.objects if each.type == "CAMERA"), key=lambda c: c.name)


def active_lens(scene: Scene) -> Camera | None:
    """The active camera's settings. None also if the scene's camera is another kind of object."""
    return scene.camera.data if scene.camera and scene.camera.type == "CAMERA" else None


def projection_of(camera: Object, depsgraph: Depsgraph) -> Matrix:
    """An evaluated camera's projection, for the frame that its scene renders."""
    render = depsgraph.scene.render
    return camera.calc_matrix_camera(
        depsgraph,
        x=render.resolution_x,
        y=render.resolution_y,
        scale_x=render.pixel_aspect_x,
        scale_y=render.pixel_aspect_y,
    )


def marked_camera(scene: Scene) -> Object | None:
    """The camera that timeline markers give this frame, which a render uses whatever is active."""
    cuts = [each for each in scene.timeline_markers if each.camera and not each.camera.hide_render]
    cuts.sort(key=lambda cut: cut.frame)
    begun = [cut for cut in cuts if cut.frame <= scene.frame_current] or cuts[:1]
    return begun[-1].camera if begun else None


def add_camera(scene: Scene, space: SpaceView3D) -> Object:
    """A new active camera that sees what a 3D viewport does."""
    view = space.region_3d
    if view.view_perspective == "CAMERA" and (active := active_lens(scene)):
        lens, place = active.copy(), scene.camera.matrix_world.normalized()
        lens.animation_data_clear()
    else:
        lens = _lens_like(space)
        pivot = Matrix.LocRotScale(view.view_location[:], view.view_rotation, None)
        place = pivot @ Matrix.Translation((0, 0, view.view_distance))
    camera = bpy.data.objects.new("Camera", lens)
    camera.matrix_world = place
    scene.collection.objects.link(camera)
    scene.camera = camera
    return camera


def switch_camera(scene: Scene, name: str) -> None:
    cameras = {camera.name_full: camera for camera in cameras_in(scene)}
    if name not in cameras:
        raise unknown("camera", name, cameras)
    scene.camera = cameras[name]


def focus_on(scene: Scene, subject: Object) -> None:
    """Keep an object's origin, or a character's middle, in focus, and turn depth of field on."""
    if subject == scene.camera:
        raise UserError("A camera cannot focus on itself. Select the subject.")
    dof = scene.camera.data.dof
    dof.use_dof, (dof.focus_object, dof.focus_subtarget) = True, body_of(subject)


def size_for_aspect(render: RenderSettings, ratio: float) -> tuple[int, int]:
    """A frame of this shape with the same longer side. The other is even, as video needs."""
    in_pixels = ratio * render.pixel_aspect_y / render.pixel_aspect_x
    longer = max(render.resolution_x, render.resolution_y)
    shorter = min(longer, 2 * round(longer / max(in_pixels, 1 / in_pixels) / 2))
    return (longer, shorter) if in_pixels >= 1 else (shorter, longer)


def set_aspect(scene: Scene, ratio: float) -> None:
    scene.render.resolution_x, scene.render.resolution_y = size_for_aspect(scene.render, ratio)


def _lens_like(space: SpaceView3D) -> Camera:
    lens, view = bpy.data.cameras.new("Camera"), space.region_3d
    lens.type = "ORTHO" if view.view_perspective == "ORTHO" else "PERSP"
    lens.lens = space.lens * lens.sensor_width / _VIEWPORT_SENSOR
    lens.ortho_scale = view.view_distance * _VIEWPORT_SENSOR / space.lens
    lens.clip_start, lens.clip_end = space.clip_start, space.clip_end
    lens.dof.focus_distance = view.view_distance
    return lens
