"""An empty file, set up to render a demo shot quickly on any CPU."""

from typing import cast

import bpy
from bpy.types import Collection, Object, Scene, SunLight
from mathutils import Vector

from ..blender.colour_spaces import use_plain_view
from ..blender.colours import colour_light
from ..scene.people.shapes import Point

FPS = 24


def empty_stage(name: str, frames: range, fps: int) -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    scene.name = name
    scene.frame_start, scene.frame_end = frames[0], frames[-1]
    use_plain_view(scene)
    render = scene.render
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y, render.fps = 1920, 1080, fps
    render.use_persistent_data = True
    # With one hard light on each surface and no bounces, one sample is already exact. Taking it
    # at the pixel's centre gives the clean edges that a two-colour picture needs.
    cycles = scene.cycles
    cycles.samples = cycles.preview_samples = 1
    cycles.max_bounces = 0
    cycles.filter_width = 0.01
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    return scene


def smooth_edges(take: Scene) -> None:
    """A few samples, at the same places in every pixel. At random ones, edges would be ragged."""
    cycles = take.cycles
    cycles.samples, cycles.filter_width = 4, 1.5
    cycles.sampling_pattern, cycles.scrambling_distance = "TABULATED_SOBOL", 0


def add_night(scene: Scene) -> None:
    """A dark blue sky that lights nothing. Looks would take a black one for blank paper."""
    scene.world = bpy.data.worlds.new("Night")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = colour_light("#0c1030")
    scene.world.cycles_visibility.diffuse = False


def add_take(first: Scene, name: str, frames: range) -> Scene:
    """Another scene of the same set and settings. Add takes before their cameras and looks."""
    take = first.copy()
    take.name, take.frame_start, take.frame_end = name, frames[0], frames[-1]
    return take


def add_collection(scene: Scene, name: str) -> Collection:
    collection = bpy.data.collections.new(name)
    scene.collection.children.link(collection)
    return collection


def add_sun(scene: Scene, name: str, towards: Point, strength: float, lights: Collection) -> Object:
    """A sun with hard shadows, lying in the direction `towards`, that lights one collection."""
    light = cast(SunLight, bpy.data.lights.new(name, "SUN"))
    light.energy, light.angle = strength, 0
    sun = bpy.data.objects.new(name, light)
    sun.rotation_euler = Vector(towards[:]).to_track_quat("Z", "Y").to_euler()
    sun.light_linking.receiver_collection = lights
    scene.collection.objects.link(sun)
    return sun


def keep_glow_off_surfaces(scene: Scene) -> None:
    """Stop glowing materials from lighting other surfaces, where that light would be noise."""
    for obj in scene.objects:
        if obj.type != "LIGHT":
            obj.visible_diffuse = False
