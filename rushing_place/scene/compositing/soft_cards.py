"""The names by which Cryptomatte picks out soft and faint cards.

Most looks read the objects' Cryptomatte anyway. So where whole objects give the same matte as the
materials do, they spare a second one. That must hold on every frame, so hidden objects count.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import bpy
from bpy.types import Material, Modifier, Object, Scene

from ...backends.compositor.openings import Kind
from ...blender.libraries import links_from_libraries
from ...blender.objects import with_instanced
from ..library import key_of
from .geometry_nodes import READING_OBJECTS, kinds_of_nodes, materials_from_nodes, objects_given
from .layers import picture_layers
from .needs import Needs, can_be_told, has_too_many_textures, materials_of
from .openings import Opening

MOST_NAMES = 32
"""All that a Cryptomatte node takes on a graphics card. On the CPU, each name costs time."""
_KEEPING_FACES = tuple(
    f"GeometryNode{start}"
    for start in ("Input", "SetShadeSmooth", "SetPosition", "Transform", "Switch", "Group")
)
"""How the names of some geometry nodes begin that make no face and set no material."""


class SoftCards(NamedTuple):
    kind: str
    """Whether the names are those of an "Object" or a "Material"."""
    soft: tuple[str, ...]
    """What `Opening.is_soft` is true of."""
    faint: tuple[str, ...]
    """In EEVEE also what is dithered, whose firm parts the first extra layer gives."""


def soft_cards(scene: Scene, needs: Mapping[Object, Needs]) -> SoftCards:
    soft = _materials_with(needs, lambda _, opening: opening.is_soft)
    faint = _materials_with(needs, lambda _, opening: opening.is_faint)
    if scene.render.engine != "CYCLES":  # EEVEE drops objects that find no room in a pixel.
        if not has_too_many_textures(needs):
            faint |= _materials_with(needs, _is_dithered)
    elif (holders := _made_only_of(soft)) and _keep_to_their_slots(scene, holders, soft):
        fainter = _made_only_of(faint)
        if fainter or not faint:
            return SoftCards("Object", _names(holders), _names(fainter))
    return SoftCards("Material", _names(soft), _names(faint))


def _names(blocks: set[Object] | set[Material]) -> tuple[str, ...]:
    return tuple(sorted({each.name for each in blocks}))


def _is_dithered(obj: Object, opening: Opening) -> bool:
    return can_be_told(obj) and Kind.DITHERED in opening.kinds


def _materials_with(
    needs: Mapping[Object, Needs], test: Callable[[Object, Opening], bool]
) -> set[Material]:
    """Wherever they, or others of their names, are used."""
    found: dict[bool, set[Material]] = {True: set(), False: set()}
    for obj in needs:
        for material, opening in zip(materials_of(obj), needs[obj].openings, strict=True):
            found[test(obj, opening)] |= {material} if material else set()
    failed = _names(found[False])
    return {each for each in found[True] if each.name not in failed}


def _made_only_of(materials: set[Material]) -> set[Object]:
    """The objects that have these materials, or none if one of them has any other too."""
    found = set()
    for obj in bpy.data.objects if materials else ():
        if not materials.isdisjoint(own := {slot.material for slot in obj.material_slots}):
            if not own <= materials:
                return set()
            found.add(obj)
    return found


def _keep_to_their_slots(scene: Scene, holders: set[Object], materials: set[Material]) -> bool:
    """Whether nothing gives these objects other materials, or others their materials or names."""
    names = _names(holders)
    if len(names) > MOST_NAMES or links_from_libraries():
        return False
    if any(each.layer.material_override for each in picture_layers(scene)):
        return False
    for obj in bpy.data.objects:
        if any(map(_takes_from_others, obj.modifiers)):
            return False
        nodes = [each for each in obj.modifiers if each.type == "NODES"]
        if obj in holders:
            if any(map(_may_add_materials, nodes)):
                return False
        elif obj.name in names or (nodes and _may_gain(obj, nodes, holders, materials)):
            return False
    return True


def _takes_from_others(modifier: Modifier) -> bool:
    """What nodes copy or instance may be rendered under the name of their own object."""
    if modifier.type == "NODES":
        return not READING_OBJECTS.isdisjoint(kinds_of_nodes(modifier.node_group))
    return modifier.type == "BOOLEAN" and modifier.material_mode == "TRANSFER"


def _may_add_materials(modifier: Modifier) -> bool:
    """Even a cube that nodes make has none of the object's."""
    if key := key_of(modifier.node_group):
        return key != "surface_marks"
    kinds = {kind for kind in kinds_of_nodes(modifier.node_group) if "Geometry" in kind}
    return not all(kind.startswith(_KEEPING_FACES) for kind in kinds)


def _may_gain(
    obj: Object, nodes: list[Modifier], holders: set[Object], materials: set[Material]
) -> bool:
    """Whether its nodes may bring in one of those objects, or set one of those materials."""
    taken = with_instanced([obj, *(each for modifier in nodes for each in objects_given(modifier))])
    return not (holders.isdisjoint(taken) and materials.isdisjoint(materials_from_nodes(obj)))
