"""Thumbnails of looks: one small render, restyled by each."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import bmesh
import bpy
from bpy.types import ID, Mesh, Object, Scene

from ...blender.colour_spaces import use_plain_view
from ...blender.scratch import scratch_data
from ...effects.frame import FRAME_INPUTS
from ...effects.look import Look
from ...effects.passes.ingredients import INGREDIENTS
from ...effects.presets import load_look, shipped_looks
from ...errors import cause_of
from ...files import replacing
from ...truncation import check_png
from ..compositing.host_tree import look_tree
from ..compositing.pass_switches import turn_on
from ..film.saved_passes import read_instead
from ..library import ASSETS
from ..look import apply_look

PICTURES = ASSETS / "looks"
PLAIN_PICTURE = PICTURES / "subject" / "plain.png"

_SUBJECT = PLAIN_PICTURE.with_name("passes.exr")
_SIZE = 256
# Marks are sized by the frame's height, so a thumbnail is a region of a much larger frame.
_FRAME_SIDE = 1080
_FITTED = ["levels.shade_below=0.45", "levels.subject_distance=9"]


def write_shipped_pictures() -> None:
    _render_subject()
    looks = {PICTURES / f"{name}.png": load_look(path) for name, path in shipped_looks().items()}
    write_pictures({PLAIN_PICTURE: Look.of(), **looks})


def write_pictures(looks: dict[Path, Look]) -> None:
    """Write a PNG of each look, leaving the open file as it was."""
    with _scratch_scene() as scene:
        subject = bpy.data.images.load(str(_SUBJECT))
        for path, look in looks.items():
            apply_look(scene, look.with_settings(_FITTED))
            read_instead(subject, look_tree(scene))
            with replacing(path) as draft:
                _render(scene, draft)
                check_png(draft)


@contextmanager
def _scratch_scene() -> Iterator[Scene]:
    """A scene that is deleted afterwards, with everything made meanwhile."""
    with scratch_data():
        scene = bpy.data.scenes.new("Thumbnail")
        render = scene.render
        render.resolution_x = render.resolution_y = _FRAME_SIDE
        render.use_border = render.use_crop_to_border = True
        first = (_FRAME_SIDE - _SIZE) // 2 + 0.5  # Blender rounds a region's edges down.
        render.border_min_x = render.border_min_y = first / _FRAME_SIDE
        render.border_max_x = render.border_max_y = (first + _SIZE) / _FRAME_SIDE
        use_plain_view(scene)
        _add_camera(scene)
        # The saved passes go by this name, which a translated interface would change.
        scene.view_layers[0].name = "ViewLayer"
        # New Render Layers nodes take the active scene, and would count as its users.
        active = bpy.context.temp_override(scene=scene)
        with active:
            yield scene


def _render(scene: Scene, path: Path) -> None:
    bpy.ops.render.render(scene=scene.name)
    result = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
    try:
        result.save_render(str(path), scene=scene, quality=15)
    except RuntimeError as error:
        raise OSError(cause_of(error)) from None


def _render_subject() -> None:
    with _scratch_scene() as scene:
        _build_still_life(scene)
        scene.render.engine = "CYCLES"
        scene.cycles.samples, scene.cycles.max_bounces = 24, 0
        scene.cycles.use_denoising = False
        turn_on(scene.view_layers[0], [*FRAME_INPUTS.values(), *INGREDIENTS.values()])
        saved = scene.render.image_settings
        saved.media_type, saved.color_depth, saved.exr_codec = "MULTI_LAYER_IMAGE", "32", "ZIP"
        _SUBJECT.parent.mkdir(parents=True, exist_ok=True)
        _render(scene, _SUBJECT)


def _build_still_life(scene: Scene) -> None:
    """A ball for the run of tones, a block for creases, and a shadow across a floor."""

    def place(data: ID, location: Sequence[float], degrees: Sequence[float] = (0, 0, 0)) -> Object:
        made = bpy.data.objects.new(data.name, data)
        made.location, made.rotation_euler = location, [math.radians(each) for each in degrees]
        scene.collection.objects.link(made)
        return made

    def shape(
        create: Callable[..., object],
        colour: Sequence[float],
        *,
        smooth: bool = False,
        **sizes: float,
    ) -> Mesh:
        mesh, editable = bpy.data.meshes.new("Shape"), bmesh.new()
        create(editable, **sizes)
        editable.to_mesh(mesh)
        (mesh.shade_smooth if smooth else mesh.shade_flat)()
        material = bpy.data.materials.new("Paint")
        surface = next(n for n in material.node_tree.nodes if n.type == "BSDF_PRINCIPLED").inputs
        surface["Base Color"].default_value = (*colour, 1)
        surface["Specular IOR Level"].default_value = 0
        mesh.materials.append(material)
        return mesh

    ball = shape(bmesh.ops.create_icosphere, (1, 0.76, 0.36), smooth=True, subdivisions=6, radius=1)
    place(ball, (-0.35, 0, 1))
    place(shape(bmesh.ops.create_cube, (1, 0.3, 0.25), size=0.85), (0.95, -0.85, 0.425), (0, 0, 38))
    place(
        shape(bmesh.ops.create_circle, (0.45, 0.68, 0.35), cap_ends=True, segments=96, radius=2.6),
        (0, -1, 0),
    )

    # Suns, and a sky that lights nothing, leave little noise.
    scene.world = sky = bpy.data.worlds.new("Sky")
    background = next(node for node in sky.node_tree.nodes if node.type == "BACKGROUND")
    background.inputs["Color"].default_value = (0.002, 0.045, 0.3, 1)
    sky.cycles_visibility.diffuse = sky.cycles_visibility.glossy = False
    sun = bpy.data.lights.new("Sun", "SUN")
    sun.energy = 3.1
    place(sun, (0, 0, 5), (54, 0, -62))
    fill = bpy.data.lights.new("Fill", "SUN")
    fill.energy, fill.use_shadow = 0.45, False
    place(fill, (0, 0, 5), (50, 0, 30))


def _add_camera(scene: Scene) -> None:
    """Effects read it too, so it is there when only the saved passes are shown."""
    lens = bpy.data.cameras.new("Camera")
    lens.lens, lens.sensor_fit = 80 * _SIZE / _FRAME_SIDE, "HORIZONTAL"
    scene.camera = camera = bpy.data.objects.new(lens.name, lens)
    camera.location, camera.rotation_euler = (0.16, -7.5, 3.1), (math.radians(72.5), 0, 0)
    scene.collection.objects.link(camera)
