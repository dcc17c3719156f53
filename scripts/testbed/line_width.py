"""The width of a mesh outline in a render, against the distance from the bare object."""

from typing import NamedTuple

import numpy as np
from bpy.types import Scene

from rushing_place.blender.inputs import field_named, write_inputs
from rushing_place.scene.outlines.hull import scene_outlines

from .rendering import render, set_engine
from .slide import Array

FINE = 4
"""Samples along each side of a pixel."""


class Widths(NamedTuple):
    least: float  # from the object to the nearest bare background, so a break gives 0
    most: float  # from the object to the furthest ink


def line_widths(scene: Scene, engine: str = "CYCLES", fine: int = FINE) -> Widths:
    """In pixels, from two renders of alpha at one sample, `fine` times as large as the scene's."""
    set_engine(scene, engine, 1)
    scene.cycles.filter_width, scene.cycles.max_bounces = 0.01, 0
    scene.render.film_transparent, scene.render.filter_size = True, 0
    asked = {each: getattr(*field_named(each, "width")) for each in scene_outlines(scene)}
    settings, covered = scene.render, []
    size = settings.resolution_x, settings.resolution_y
    settings.resolution_x, settings.resolution_y = size[0] * fine, size[1] * fine
    for is_shown in (False, True):
        for modifier, width in asked.items():
            modifier.show_render = is_shown
            write_inputs(modifier, {"width": width * fine})
        covered.append(render(scene)[..., 3] > 127)
    settings.resolution_x, settings.resolution_y = size
    for modifier, width in asked.items():
        write_inputs(modifier, {"width": width})
    bare, outlined = covered
    # Between the middles of samples, which is about half a sample more than from the edge.
    away = (distances(bare, 16 * fine) - 0.5) / fine
    return Widths(float(away[~outlined].min()), float(away[outlined].max()))


def distances(mask: Array, reach: int) -> Array:
    """From each pixel to the nearest that is set, exact up to `reach`."""
    squared = np.where(mask, 0, reach**2).astype(np.int32)
    for _ in range(2):
        before, squared = squared, squared.copy()
        for step in range(1, reach):
            np.minimum(squared[step:], before[:-step] + step**2, out=squared[step:])
            np.minimum(squared[:-step], before[step:] + step**2, out=squared[:-step])
        squared = np.ascontiguousarray(squared.T)
    return np.sqrt(squared)
