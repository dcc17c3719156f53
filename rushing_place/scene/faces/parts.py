"""A character's surfaces, one for each slot, as they lie in its rest pose."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from bpy.types import Material, MaterialSlot, Mesh, Object
from mathutils import Matrix
from numpy.typing import NDArray

from ...blender.images import pixels_of
from ..sight.reading import sight_of
from ..surfaces.records import original_of
from .rigs import bone_holding

Points = NDArray[np.float64]


class Part(NamedTuple):
    obj: Object
    number: int
    """Its slot's."""
    triangles: Points
    """Those on the head, each as three corners. The figure stands along Z and faces -Y."""
    share: float
    """Of all its triangles."""
    is_card: bool
    """Much of it is clear."""
    off_head: Points
    """Its other triangles."""

    @property
    def slot(self) -> MaterialSlot | None:
        return self.obj.material_slots[self.number] if self.obj.material_slots else None

    @property
    def original(self) -> Material | None:
        return original_of(self.slot.material) if self.slot else None


def parts_of(obj: Object, to_figure: Matrix, bones: set[str] | None) -> Iterator[Part]:
    """What these bones move is the head. With None, all of it is."""
    mesh, matrix = obj.data, np.array(to_figure)
    points = np.empty(len(mesh.vertices) * 3)
    mesh.vertices.foreach_get("co", points)
    corners, slots = _per_triangle(mesh, "vertices", 3), _per_triangle(mesh, "material_index", 1)
    slots = slots.ravel().clip(0, max(len(obj.material_slots) - 1, 0))
    placed = np.array(
        [points.reshape(-1, 3) @ each[:3, :3].T + each[:3, 3] for each in matrix @ _sides(obj)]
    )
    on_head = head_weights(obj, bones)[corners].min(axis=1) > 0.5
    for index in map(int, np.unique(slots)):
        own = slots == index
        on, off = (placed[:, corners[own & each]].reshape(-1, 3, 3) for each in (on_head, ~on_head))
        yield Part(obj, index, on, float(on_head[own].mean()), _is_card(obj, index, own), off)


def _sides(obj: Object) -> Points:
    """A matrix for the mesh, and one for each copy that its Mirror modifiers make."""
    sides = [Matrix()]
    for mirror in (each for each in obj.modifiers if each.type == "MIRROR" and each.show_render):
        plane = obj.matrix_world.inverted_safe() @ (mirror.mirror_object or obj).matrix_world
        for axis in np.eye(3)[[*mirror.use_axis]].tolist():
            flip = plane @ Matrix.Scale(-1, 4, axis) @ plane.inverted_safe()
            sides += [flip @ each for each in sides]
    return np.array(sides)


def head_weights(obj: Object, bones: set[str] | None) -> Points:
    vertices = obj.data.vertices
    if bones is None or not is_skinned(obj):
        return np.full(len(vertices), float(bones is None or bone_holding(obj) in bones))
    groups = {each.index for each in obj.vertex_groups if each.name in bones}
    return np.array([sum(g.weight for g in each.groups if g.group in groups) for each in vertices])


def is_skinned(obj: Object) -> bool:
    return any(each.type == "ARMATURE" and each.object for each in obj.modifiers)


def _per_triangle(mesh: Mesh, name: str, count: int) -> NDArray[np.int32]:
    found = np.empty(len(mesh.loop_triangles) * count, np.int32)
    mesh.loop_triangles.foreach_get(name, found)
    return found.reshape(-1, count)


def _is_card(obj: Object, index: int, own: NDArray[np.bool_]) -> bool:
    """Importers give skin an alpha texture too, so what counts is the part that it uses."""
    sight = sight_of(obj.material_slots[index].material if obj.material_slots else None)
    if sight.cut is None or not (layers := obj.data.uv_layers):
        return sight.is_clear
    image, uv_map, output, *_ = sight.cut.lookup
    if not all(image.size):
        return False
    places = np.empty(len(obj.data.loops) * 2)
    (layers.get(uv_map) or layers.active).uv.foreach_get("vector", places)
    corners = places.reshape(-1, 2)[_per_triangle(obj.data, "loops", 3)[own]]
    inside = (corners * 0.7 + corners.mean(axis=1, keepdims=True) * 0.3).reshape(-1, 2)
    x, y = (inside % 1 * (np.array(image.size) - 1)).astype(int).T
    texels = pixels_of(image)[y, x]
    levels = texels[:, 3] if output == "Alpha" else texels[:, :3].mean(axis=1)
    return bool(((levels < sight.cut.low) | (levels > sight.cut.high)).mean() > 0.2)
