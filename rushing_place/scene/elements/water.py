"""Adding a square of water."""

from collections.abc import Sequence

from bpy.types import Collection, Object, Scene
from mathutils import Vector

from .new_object import grid, new_object
from .water_shore import keep_shore


def add_water(
    scene: Scene,
    location: Sequence[float] | Vector = (0, 0, 0),
    size: float = 20,
    collection: Collection | None = None,
    **values: object,
) -> Object:
    """A square of water, `size` across. `values` are its material's inputs."""
    water = new_object(scene, collection, grid(size), "water", values)
    water.location = location
    water.active_material.diffuse_color = (0.03, 0.35, 0.5, 1)
    keep_shore(water)
    return water
