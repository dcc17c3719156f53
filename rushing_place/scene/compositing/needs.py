"""What the extra layers must be told by each object, since an override hides its materials."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from bpy.types import Material, Object

from ...backends.compositor.openings import Kind
from ...blender.deformers import is_rebuilt
from ..library import key_of
from .geometry_nodes import kinds_of_nodes, material_over_all
from .glass import faces_of, is_flat
from .openings import Opening, opening_of
from .rest_openings import MOST_SLOTS, MOST_TEXTURES

_MOVING = {"GeometryNodeSetPosition", "GeometryNodeTransform"}
# Their new faces would have rest positions with no area.
_GROWING = {"GeometryNodeExtrudeMesh", "SCREW", "SKIN", "WIREFRAME"}


class Needs(NamedTuple):
    openings: tuple[Opening, ...] = ()
    """One for each slot."""
    is_moved: bool = False
    """In a way that its generated coordinates do not undo, as by geometry nodes."""

    @property
    def kinds(self) -> set[Kind]:
        return {kind for each in self.openings for kind in each.kinds} - {Kind.SOLID}


def needs_of(
    objects: Iterable[Object], *, is_solid: bool = False, culls: bool = False
) -> dict[Object, Needs]:
    """Those that have any. With `is_solid`, no material counts as one to see through.

    `culls` tells whether the engine obeys a material's Backface Culling.
    """
    node_kinds, faces = cache(kinds_of_nodes), cache(faces_of)

    @cache
    def either_way(material: Material | None) -> tuple[Opening, Opening]:
        flat = opening_of(material, is_flat=True)
        is_window = flat.kind in (Kind.WINDOW, Kind.GLASS)
        curved = opening_of(material, is_flat=False) if is_window else flat
        # Our own hulls tell the extra layers by an attribute.
        is_culled = bool(
            culls and material and material.use_backface_culling and not key_of(material)
        )
        return curved._replace(is_culled=is_culled), flat._replace(is_culled=is_culled)

    found = {}
    for obj in objects:
        slots = (either_way(None if is_solid else each) for each in materials_of(obj))
        openings = [
            b if a != b and is_flat(obj, at, faces) else a for at, (a, b) in enumerate(slots)
        ]
        used: set[str] = {each.type for each in obj.modifiers}
        used.update(*(node_kinds(m.node_group) for m in obj.modifiers if m.type == "NODES"))
        is_moved = obj.type == "MESH" and not used & _GROWING
        is_moved = is_moved and (bool(used & _MOVING) or is_rebuilt(obj))
        if is_moved or any(each != Opening() for each in openings):
            found[obj] = Needs(tuple(openings), is_moved)
    return found


def told_kinds(needs: Mapping[Object, Needs]) -> tuple[Kind, ...]:
    kinds = {kind for obj in filter(can_be_told, needs) for kind in needs[obj].kinds}
    return tuple(sorted(kinds | {Kind.UNREAD} if has_too_many_textures(needs) else kinds))


def has_too_many_textures(needs: Mapping[Object, Needs]) -> bool:
    told = (each for obj in filter(can_be_told, needs) for each in needs[obj].openings)
    return len({each.lookup for each in told} - {None}) > MOST_TEXTURES


def materials_of(obj: Object) -> list[Material | None]:
    """For each slot number that the extra layers can tell apart."""
    if material := material_over_all(obj):
        return [material] * MOST_SLOTS
    return [slot.material for slot in obj.material_slots[:MOST_SLOTS]]


def can_be_told(obj: Object) -> bool:
    return not (obj.library or obj.override_library)
