"""Rendering one object's maps in the studio."""

from typing import Any

import bpy
import numpy as np

from ..lighting.dusk import switch_at_dusk
from .atlas import LAYERS, Maps
from .studio import TARGET, Studio
from .targets import UV_MAP

_BOOST = 12
"""Stops by which the sun and dusk lamps outshine glowing surfaces, which belong with the lamps."""


def prepare(studio: Studio, samples: int, occlusion_distance: float) -> None:
    scene = studio.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.transparent_max_bounces = samples, 64
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    scene.cycles.caustics_reflective = scene.cycles.caustics_refractive = False
    scene.cycles.sample_clamp_indirect = 0
    scene.world.light_settings.distance = occlusion_distance
    switch_at_dusk(studio.lights["Dusk Lamps"], at_dusk=False)


def render_maps(studio: Studio, size: int) -> Maps:
    """For the object being worked on: light on a white surface, with bounces, and occlusion."""
    image: Any = bpy.data.images.new("Tile", size, size, alpha=True, float_buffer=True)
    for material in studio.stand_ins:
        material.node_tree.nodes[TARGET].image = image
    maps = {}
    for name in LAYERS:
        lights, is_boosted = studio.lights.get(name, []), name in ("Sun", "Dusk Lamps")
        if is_boosted and not lights:
            maps[name] = np.zeros((size, size, 3), np.float32)
            continue
        studio.light_with(lights)
        stops = _BOOST * is_boosted
        for light in lights:
            light.data.exposure += stops
        maps[name] = _smoothed(_baked(image, "AO" if name == "Occlusion" else "DIFFUSE")) / 2**stops
        for light in lights:
            light.data.exposure -= stops
    return maps


def _baked(image: Any, kind: str) -> Any:
    operators: Any = bpy.ops
    light = {"pass_filter": {"DIRECT", "INDIRECT"}} if kind == "DIFFUSE" else {}
    operators.object.bake(type=kind, uv_layer=UV_MAP, margin=16, margin_type="EXTEND", **light)
    pixels = np.empty((*image.size, 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    return pixels[..., :3]


def _smoothed(pixels: Any) -> Any:
    """Bands would turn grain into speckles. This reaches less far than the gap round an island."""
    for _ in range(2):
        wide = np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge")
        rows = wide[:-2] + 2 * wide[1:-1] + wide[2:]
        pixels = (rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]) / 16
    return pixels
