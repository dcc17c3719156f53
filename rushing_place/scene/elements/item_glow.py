"""Adding an item that glows."""

from collections.abc import Iterable, Sequence

from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ..materials.assigning import surfaces_among
from ..surfaces.shading import material_keys
from ..surfaces.traits import element_traits
from .new_object import new_object, turned

GEM_SIZE = 0.5  # metres
_GEM = [(0, 0), (0.5, 0.62), (0.5, 0.68), (0.3, 0.92), (0, 0.92)]


def add_gem(
    scene: Scene,
    location: Sequence[float] | Vector = (0, 0, 0),
    size: float = GEM_SIZE,
    collection: Collection | None = None,
    **values: object,
) -> Object:
    """A gem about `size` across. `values` are its material's inputs."""
    profile = [(radius * size, height * size) for radius, height in _GEM]
    values = {"base_colour": "#2f9be8"} | values
    gem = new_object(scene, collection, turned(profile, 8), "item-glow", values)
    gem.name, gem.location = "Gem", location
    gem.active_material.diffuse_color = (0.03, 0.33, 0.8, 1)
    return gem


def items_among(objects: Iterable[Object]) -> list[Object]:
    """The surfaces that could glow. An element that is still selected from a click is not one."""
    surfaces = surfaces_among(objects)
    return [each for each in surfaces if material_keys(each).isdisjoint(element_traits())]
