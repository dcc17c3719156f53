"""What a scene renders that passes cannot take at face value."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import bpy
from bpy.types import Material, Object, Scene

from ...backends.compositor.openings import Kind
from ...blender.layer_collections import rendered_collections
from ...blender.libraries import links_from_libraries
from ...blender.objects import with_instanced
from ..library import key_of
from .alpha_levels import forget_unsettled_levels
from .finishes import Finishes, finishes_in_file
from .geometry_nodes import kinds_of_nodes, material_over_all, materials_from_nodes
from .glass import faces_of, is_flat
from .layers import picture_layers
from .openings import Opening, has_volume, opening_of, scatters
from .rest_openings import MOST_SLOTS, MOST_TEXTURES
from .rest_sources import has_offsets

_SCATTERING = {"GeometryNodeObjectInfo", "GeometryNodeCollectionInfo"}
_MOVING = {"GeometryNodeSetPosition", "GeometryNodeTransform"}
# Their new faces would have rest positions with no area.
_GROWING = {"GeometryNodeExtrudeMesh", "SCREW", "SKIN", "WIREFRAME"}
_AIR_CARDS = ("light_shaft", "soft_particles")  # Their materials are inside our groups.
_WHOLE = (Kind.SOLID, Kind.GLASS, Kind.CLEAR)


class Needs(NamedTuple):
    """What the extra layers must be told by an object, since an override hides its materials."""

    openings: tuple[Opening, ...] = ()
    """One for each slot."""
    is_moved: bool = False
    """By geometry nodes, which move its generated coordinates too."""

    @property
    def kinds(self) -> set[Kind]:
        return {kind for each in self.openings for kind in each.kinds} - {Kind.SOLID}


class Sights(NamedTuple):
    """All that decides how a look gets its passes."""

    kinds: tuple[Kind, ...]
    """On the objects that can tell the extra layers."""
    has_air: bool
    """Any volume at all."""
    has_fog: bool
    has_pencil: bool
    has_offsets: bool
    soft: tuple[str, ...]
    """The names of the materials that `Opening.is_soft` is true of."""
    faint: tuple[str, ...]
    dithered: tuple[str, ...]
    finishes: Finishes
    has_partial_alpha: bool
    has_unread_alpha: bool
    """Such as that of smoke and air cards, which lie many deep."""

    @property
    def facts(self) -> dict[str, bool]:
        """What settles the switches in passes' formulas."""
        own = {"has_air": self.has_air, "has_pencil": self.has_pencil, "is_file": False}
        return own | self.finishes._asdict()

    def has(self, *kinds: Kind) -> bool:
        return any(each in self.kinds for each in kinds)


class Survey(NamedTuple):
    needs: dict[Object, Needs]
    sights: Sights


_remembered: list[dict[Scene, Survey]] = []


@contextmanager
def surveying_once() -> Iterator[None]:
    """For a block in which no object or material changes."""
    _remembered.append(_remembered[-1] if _remembered else {})
    try:
        yield
    finally:
        _remembered.pop()


def survey(scene: Scene) -> Survey:
    known = _remembered[-1] if _remembered else {}
    if scene not in known:
        known[scene] = _survey(scene)
    return known[scene]


def _survey(scene: Scene) -> Survey:
    forget_unsettled_levels()
    objects, node_kinds = rendered_objects(scene), cache(kinds_of_nodes)
    groups = {m.node_group for each in objects for m in each.modifiers if m.type == "NODES"}
    # What is scattered is usually hidden itself, and may be anywhere in the file.
    if any(each.particle_systems for each in objects) or any(
        node_kinds(group) & _SCATTERING for group in groups
    ):
        objects = bpy.data.objects[:]
    needs = needs_of(objects)
    untold = {slot.material for each in objects for slot in each.material_slots[MOST_SLOTS:]}
    untold.update(*map(materials_from_nodes, objects))
    materials = untold | {slot.material for each in objects for slot in each.material_slots}
    makes_volumes = any("Volume" in kind for group in groups for kind in node_kinds(group))
    trees = [each.node_tree for each in materials if each]
    trees += [scene.world.node_tree] if scene.world else []
    told = [needs[obj] for obj in needs if can_be_told(obj)]
    kinds = {kind for each in told for kind in each.kinds}
    lookups = {opening.lookup for each in told for opening in each.openings} - {None}
    if is_crowded := len(lookups) > MOST_TEXTURES:
        kinds.add(Kind.UNREAD)

    def materials_with(test: Callable[[Object, Opening], bool]) -> tuple[str, ...]:
        """Wherever they are used."""
        names: dict[bool, set[str]] = {True: set(), False: set()}
        for obj in needs:
            for material, opening in zip(materials_of(obj), needs[obj].openings, strict=True):
                names[test(obj, opening)] |= {material.name} if material else set()
        return tuple(sorted(names[True] - names[False]))

    openings = {opening for each in needs.values() for opening in each.openings}
    openings |= {opening_of(each, is_flat=False) for each in untold}
    if any(key_of(group) in _AIR_CARDS for group in groups):
        openings.add(Opening(Kind.UNREAD))
    sights = Sights(
        tuple(sorted(kinds)),
        makes_volumes or bool(bpy.data.volumes) or any(map(has_volume, trees)),
        any(map(scatters, trees)),
        links_from_libraries() or any(each.type == "GREASEPENCIL" for each in objects),
        has_offsets(),
        materials_with(lambda _, opening: opening.is_soft),
        materials_with(lambda _, opening: opening.is_faint),
        ()
        if is_crowded
        else materials_with(lambda obj, each: can_be_told(obj) and Kind.DITHERED in each.kinds),
        finishes_in_file(),
        any(each.is_soft or each.kind not in _WHOLE for each in openings),
        any(each.kind in (Kind.UNREAD, Kind.UNREAD_BLENDED) for each in openings),
    )
    return Survey(needs, sights)


def needs_of(objects: Iterable[Object]) -> dict[Object, Needs]:
    """Those that have any."""
    node_kinds, faces = cache(kinds_of_nodes), cache(faces_of)

    @cache
    def either_way(material: Material | None) -> tuple[Opening, Opening]:
        flat = opening_of(material, is_flat=True)
        is_window = flat.kind in (Kind.WINDOW, Kind.GLASS)
        return opening_of(material, is_flat=False) if is_window else flat, flat

    found = {}
    for obj in objects:
        slots = map(either_way, materials_of(obj))
        openings = [
            b if a != b and is_flat(obj, at, faces) else a for at, (a, b) in enumerate(slots)
        ]
        used: set[str] = {each.type for each in obj.modifiers}
        used.update(*(node_kinds(m.node_group) for m in obj.modifiers if m.type == "NODES"))
        is_moved = obj.type == "MESH" and bool(used & _MOVING) and not used & _GROWING
        if is_moved or any(each != Opening() for each in openings):
            found[obj] = Needs(tuple(openings), is_moved)
    return found


def materials_of(obj: Object) -> list[Material | None]:
    """For each slot number that the extra layers can tell apart."""
    if material := material_over_all(obj):
        return [material] * MOST_SLOTS
    return [slot.material for slot in obj.material_slots[:MOST_SLOTS]]


def can_be_told(obj: Object) -> bool:
    return not (obj.library or obj.override_library)


def rendered_objects(scene: Scene) -> list[Object]:
    """In the picture's layers and the scene's backgrounds, with those that they instance."""
    layers, behind = [each.layer for each in picture_layers(scene)], scene
    while behind := behind.background_set:
        layers.append(behind.view_layers[0])
    listed = [obj for each in layers for held in rendered_collections(each) for obj in held.objects]
    shown = with_instanced(each for each in listed if not each.hide_render)
    return [each for each in shown if not each.hide_render]
