"""Rendering one object's maps in the studio."""

import itertools
from typing import Any, Literal

import bpy
import numpy as np
from bpy.types import Image
from numpy.typing import NDArray

from ...blender.images import pixels_of
from ...blender.names import RP_LIGHT_MAP
from ...blender.originals import changed
from ..lighting.dusk import switch_at_dusk
from .atlas import LAYERS, Maps
from .studio import TARGET, Studio

_BRIGHTEST_BOUNCE = 1
"""Indirect samples are clamped here. Brighter ones come from a lamp's fittings, as specks."""
_ROUGH_SIZE = 64
_BOOST = 12
"""Stops added to the sun and dusk lamps while they are baked, and divided out afterwards.

Glowing surfaces cannot be switched off, and this leaves their light in the lamps' map alone.
"""


def prepare(studio: Studio, samples: int, occlusion_distance: float) -> None:
    scene = studio.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.transparent_max_bounces = samples, 64
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    scene.cycles.caustics_reflective = scene.cycles.caustics_refractive = False
    scene.cycles.max_bounces = 2
    scene.world.light_settings.distance = occlusion_distance
    switch_at_dusk(studio.lights["Dusk Lamps"], at_dusk=False)


def render_maps(studio: Studio, size: int) -> Maps:
    """For the object being worked on: light on a white surface, with bounces, and occlusion."""
    image, maps = _new_target(studio, size), {}
    for name in LAYERS:
        lights, is_boosted = studio.lights.get(name, []), name in ("Sun", "Dusk Lamps")
        studio.light_with(lights)
        if not (lights or name == "Occlusion" or (name == "Lamps" and _glows(studio, image))):
            maps[name] = np.zeros((size, size, 3), np.float32)
            continue
        stops = _BOOST * is_boosted
        studio.scene.cycles.sample_clamp_indirect = _BRIGHTEST_BOUNCE * 2**stops
        for light in lights:
            light.data.exposure += stops
        maps[name] = _smoothed(_baked(image, "AO" if name == "Occlusion" else "DIFFUSE")) / 2**stops
        for light in lights:
            light.data.exposure -= stops
    return maps


def rough_light(studio: Studio) -> float:
    """The mean of all light on the object being worked on, from one small bake."""
    studio.light_with([light for lights in studio.lights.values() for light in lights])
    return float(_sampled_once(studio, _new_target(studio, _ROUGH_SIZE)).mean())


def mean_light(maps: Maps) -> float:
    return sum(float(each.mean()) for name, each in maps.items() if name != "Occlusion")


def _new_target(studio: Studio, size: int) -> Image:
    image = bpy.data.images.new("Tile", size, size, alpha=True, float_buffer=True)
    for material in studio.stand_ins:
        material.node_tree.nodes[TARGET].image = image
    return image


def _glows(studio: Studio, image: Image) -> bool:
    """With no lamp in the studio, only a glowing surface can light the object."""
    return bool(_sampled_once(studio, image).any())


def _sampled_once(studio: Studio, image: Image) -> NDArray[np.float32]:
    with changed(studio.scene.cycles, samples=1):
        return _baked(image, "DIFFUSE")


def _baked(image: Image, kind: Literal["AO", "DIFFUSE"]) -> NDArray[np.float32]:
    light: dict[str, Any] = {"pass_filter": {"DIRECT", "INDIRECT"}} if kind == "DIFFUSE" else {}
    bpy.ops.object.bake(type=kind, uv_layer=RP_LIGHT_MAP, margin=16, margin_type="EXTEND", **light)
    return pixels_of(image)[..., :3]


def _smoothed(pixels: NDArray[np.float32]) -> NDArray[np.float32]:
    """Blur away noise, which cel's bands would show as ragged edges, but keep shadows sharp."""
    size = len(pixels)
    for step, tolerance in ((1, np.inf), (2, 0.2), (4, 0.1), (8, 0.04)):
        if step > size / 32:
            break
        wide = np.pad(pixels, ((step, step), (step, step), (0, 0)), "edge")
        level, total, weights = pixels.sum(2, keepdims=True), np.zeros_like(pixels), 0
        for y, x in itertools.product(range(3), repeat=2):
            near = wide[y * step :, x * step :][:size, :size]
            change = (near.sum(2, keepdims=True) - level) / (level + 1e-6)
            weight = (1, 2, 1)[y] * (1, 2, 1)[x] * np.exp(-((change / tolerance) ** 2))
            total, weights = total + near * weight, weights + weight
        pixels = np.divide(total, weights)
    return pixels
