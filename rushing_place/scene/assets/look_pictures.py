"""Thumbnails of looks: one small render, restyled by each."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import bmesh
import bpy
import imbuf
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
# Marks are sized by the frame's height, so a thumbnail is a detail of a much taller frame.
_FRAME_HEIGHT = 1400
_FITTED = ["levels.shade_below=0.33", "levels.subject_distance=9"]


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
                _crop(draft)


@contextmanager
def _scratch_scene() -> Iterator[Scene]:
    """A scene that is deleted afterwards, with everything made meanwhile."""
    with scratch_data():
        scene = bpy.data.scenes.new("Thumbnail")
        scene.render.resolution_x, scene.render.resolution_y = _SIZE, _FRAME_HEIGHT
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


def _crop(path: Path) -> None:
    check_png(path)
    picture = imbuf.load(str(path))
    bottom = (_FRAME_HEIGHT - _SIZE) // 2
    picture.crop((0, bottom), (_SIZE - 1, bottom + _SIZE - 1))
    imbuf.write(picture, filepath=str(path))
    check_png(path)


def _render_subject() -> None:
    with _scratch_scene() as scene:
        _build_still_life(scene)
        # A margin keeps the border's own edge, and its glow, out of the thumbnail.
        reach = _SIZE * 0.7 / _FRAME_HEIGHT
        scene.render.use_border = True
        scene.render.border_min_y, scene.render.border_max_y = 0.5 - reach, 0.5 + reach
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

    ball = shape(bmesh.ops.create_icosphere, (1, 0.8, 0.5), smooth=True, subdivisions=6, radius=1)
    place(ball, (-0.35, 0, 1))
    place(
        shape(bmesh.ops.create_cube, (0.25, 0.6, 0.9), size=0.85), (0.95, -0.85, 0.425), (0, 0, 38)
    )
    place(
        shape(bmesh.ops.create_circle, (0.5, 0.66, 0.45), cap_ends=True, segments=96, radius=2.6),
        (0, -1, 0),
    )

    # Suns and a black sky leave little noise.
    sun = bpy.data.lights.new("Sun", "SUN")
    sun.energy = 3.1
    place(sun, (0, 0, 5), (54, 0, -62))
    fill = bpy.data.lights.new("Fill", "SUN")
    fill.energy, fill.use_shadow = 0.45, False
    place(fill, (0, 0, 5), (50, 0, 30))


def _add_camera(scene: Scene) -> None:
    """Effects read it too, so it is there when only the saved passes are shown."""
    lens = bpy.data.cameras.new("Camera")
    lens.lens, lens.sensor_fit = 80, "HORIZONTAL"
    scene.camera = camera = bpy.data.objects.new(lens.name, lens)
    camera.location, camera.rotation_euler = (0.16, -7.5, 3.1), (math.radians(72.5), 0, 0)
    scene.collection.objects.link(camera)
