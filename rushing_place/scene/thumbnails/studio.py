"""A scene that lights and frames any model alike. The model keeps its own size."""

import math

import bpy
import numpy as np
from bpy.types import Camera, Light, Object, Scene, World
from mathutils import Euler, Vector

from ...blender.colour_spaces import use_plain_view
from ...blender.names import RP_HAS_RIG, scene_property
from ...blender.tree_builder import TreeBuilder
from ...errors import UserError
from .gathering import has_shape
from .models import Model
from .style import Style
from .survey import Points

_DISTANCE = 5  # of the camera, in radii of the model
_SMALLEST = 1e-6  # metres: a camera clips no nearer
# Degrees around from the camera and above the horizon, brightness on a white face, and colour.
_SUNS = {
    "key": (-50, 48, 0.78, (1, 0.97, 0.92)),
    "fill": (55, 12, 0.1, (0.88, 0.93, 1)),
    "rim": (150, 30, 0.22, (1, 1, 1)),
}
_GROUND, _SKY = 0.15, 0.44


def new_studio(model: Model, style: Style) -> Scene:
    scene = bpy.data.scenes.new("Icon")
    for each in filter(has_shape, model.objects):
        scene.collection.objects.link(each)
    render = scene.render
    scene.frame_current = scene.frame_start = scene.frame_end = int(model.frame)
    render.fps, render.fps_base = int(model.fps), model.fps_base
    render.resolution_x, render.resolution_y = style.width, style.height
    render.film_transparent, render.dither_intensity = True, 0
    render.image_settings.color_mode = "RGBA"
    # A game shows its textures as they are, and so must its icons.
    use_plain_view(scene)
    scene.eevee.taa_render_samples = scene.cycles.samples = style.samples
    render.filter_size = scene.cycles.filter_width = 1.25
    cycles = scene.cycles
    cycles.use_denoising = False
    cycles.caustics_reflective = cycles.caustics_refractive = False
    cycles.diffuse_bounces, cycles.glossy_bounces, cycles.transparent_max_bounces = 2, 2, 64
    cycles.sample_clamp_indirect = 2
    scene.world = _world()

    scene.camera = _place(scene, bpy.data.cameras.new("Icon"), style.turn, style.tilt)
    # Until the model is framed, outlines that are measured in pixels add nothing to its size.
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", _SMALLEST
    return scene


def stage(scene: Scene, points: Points, style: Style) -> None:
    """Light these points, and fill the frame with them up to the margin."""
    camera, lens = scene.camera, scene.camera.data
    axes = np.array(camera.rotation_euler.to_matrix())
    seen = points @ axes
    middle = (seen.min(axis=0) + seen.max(axis=0)) / 2
    seen -= middle
    radius = float(np.linalg.norm(seen, axis=1).max())
    if radius < _SMALLEST:
        raise UserError("it is too small to render.")
    distance = radius * _DISTANCE
    camera.location = axes @ (middle + np.array([0, 0, distance]))
    lens.clip_start, lens.clip_end = distance / 4, distance * 2

    flat = seen[:, :2] if style.orthographic else seen[:, :2] / (distance - seen[:, 2:])
    low, high = flat.min(axis=0), flat.max(axis=0)
    size = np.array([style.width, style.height])
    room = size - size.min() * style.margin / 50
    span = ((high - low) / room).max() * size.max()
    lens.shift_x, lens.shift_y = (low + high) / 2 / span
    if style.orthographic:
        lens.ortho_scale = span
    else:
        lens.type, lens.lens = "PERSP", lens.sensor_width / span
    _light(scene, Vector(axes @ middle), distance, style.turn)


def widen(lens: Camera, factor: float) -> None:
    lens.lens /= factor
    lens.ortho_scale *= factor
    lens.shift_x /= factor
    lens.shift_y /= factor


def _light(scene: Scene, centre: Vector, reach: float, turn: float) -> None:
    """Suns, which light every size alike. Toon materials are told of them as they are of a rig."""
    scene[RP_HAS_RIG] = 1.0
    for name, (around, above, level, colour) in _SUNS.items():
        sun = bpy.data.lights.new(name, "SUN")
        sun.energy, sun.color, sun.angle = level * math.pi, colour, math.radians(12)
        towards = Vector((0, 0, reach))
        towards.rotate(_place(scene, sun, turn + around, above).rotation_euler)
        scene[scene_property(f"{name}_position")] = (centre + towards)[:]
        scene[scene_property(f"{name}_light")] = [
            part * level * (2 * math.pi * reach) ** 2 for part in colour
        ]


def _place(scene: Scene, data: Camera | Light, around: float, above: float) -> Object:
    made = bpy.data.objects.new(data.name, data)
    made.rotation_euler = Euler((math.radians(90 - above), 0, math.radians(around)))
    scene.collection.objects.link(made)
    return made


def _world() -> World:
    """Light above and dim below, which shapes what is in shade and gives metal a horizon."""
    world = bpy.data.worlds.new("Icon")
    world.cycles.sampling_method = "NONE"
    builder = TreeBuilder(world.node_tree)
    direction = builder.add("ShaderNodeTexCoord").outputs["Generated"]
    height = builder.add("ShaderNodeSeparateXYZ", {0: direction}).outputs["Z"]
    light = builder.add("ShaderNodeMapRange", dict(enumerate((height, -0.5, 0.3, _GROUND, _SKY))))
    background = next(node for node in builder.tree.nodes if node.type == "BACKGROUND")
    builder.feed(background.inputs["Color"], light.outputs[0])
    return world
