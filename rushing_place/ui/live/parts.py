"""All the meshes that a viewport shows, sorted into parts that are each drawn in one call."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, cast

import numpy as np
from bpy.types import DepsgraphObjectInstance, Material, Mesh, Object, SpaceView3D
from gpu.types import GPUBatch, GPUTexture
from mathutils import Matrix
from numpy.typing import NDArray

from ...backends.glsl.program import upload
from ...scene.compositing.glass import is_flat
from .capture import Viewport
from .meshes import Meshes, Wanted, key_of_mesh
from .openings import Opening

TABLE_WIDTH = 2048


class Part(NamedTuple):
    """The faces of one mesh that have one material, at every place where an object has them."""

    obj: Object
    material: Material | None
    opening: Opening
    batch: GPUBatch
    places: range = range(0)


class Parts(NamedTuple):
    each: list[Part]
    matrices: GPUTexture
    """A table with four entries for each place: the rows of its matrix."""


def table(entries: NDArray[np.float32]) -> GPUTexture:
    """Rows of four numbers, for a shader to read with `entry`."""
    padded = np.zeros((len(entries) // TABLE_WIDTH + 1, TABLE_WIDTH, 4), np.float32)
    padded.reshape(-1, 4)[: len(entries)] = entries
    return upload(padded)


READ_TABLE = f"""
#define entry(table, at) texelFetch(table, ivec2((at) % {TABLE_WIDTH}, (at) / {TABLE_WIDTH}), 0)
"""


def find_parts(
    viewport: Viewport,
    meshes: Meshes,
    opening_of: Callable[[Material | None, bool], Opening],
    *,
    with_rest: bool = False,
    with_control: bool = False,
) -> Parts:
    def pieces(obj: Object) -> Iterator[Part]:
        materials = [slot.material and slot.material.original for slot in obj.material_slots]
        for index, material in enumerate(materials or [None]):
            opening, if_flat = opening_of(material, False), opening_of(material, True)
            if opening != if_flat and is_flat(obj.original, index):
                opening = if_flat
            wanted = Wanted(with_rest, opening.uv_map, with_control)
            if batch := meshes.batches(obj, viewport.depsgraph, wanted).get(index):
                yield Part(obj.original, material, opening, batch)

    found: dict[tuple[Object, int], list[Part]] = {}
    places: dict[tuple[Object, int], list[Matrix]] = {}
    is_shown: dict[tuple[Object, Object | None], bool] = {}
    # An instance's object is valid only until the next, so its mesh is sent here and now.
    for instance in viewport.depsgraph.object_instances:
        obj = instance.object
        if obj.type != "MESH" or not instance.show_self:
            continue
        original = obj.original
        if (who := (original, instance.parent)) not in is_shown:
            is_shown[who] = _is_shown(instance, viewport.space)
        if is_shown[who]:
            key = original, key_of_mesh(cast(Mesh, obj.data))
            if key not in found:
                found[key], places[key] = list(pieces(obj)), []
            places[key].append(instance.matrix_world.copy())

    parts: list[Part] = []
    matrices: list[Matrix] = []
    for key, own in places.items():
        span = range(len(matrices), len(matrices) + len(own))
        parts += [piece._replace(places=span) for piece in found[key]]
        matrices += own
    return Parts(parts, table(np.array(matrices, np.float32).reshape(-1, 4)))


def _is_shown(instance: DepsgraphObjectInstance, space: SpaceView3D) -> bool:
    holder = instance.parent or instance.object
    is_filled = instance.object.display_type not in ("WIRE", "BOUNDS")
    return is_filled and holder.original.visible_get(viewport=space)
