"""Which objects need marks on their faces, and keeping a modifier on just those."""

from collections.abc import Iterator
from functools import cache

import bpy
from bpy.types import Material, Mesh, Modifier, NodeTree, Object

from ...blender.inputs import declared, field_named
from ...blender.keyframes import all_curves
from ...blender.names import RP_FILLED
from ...blender.objects import with_instanced
from ..canvas.replacing import slot_shows
from ..compositing.geometry_nodes import materials_from_nodes
from ..library import key_of, modifier_with, modifiers_with
from ..surfaces.choosing import is_air
from .mark_groups import KEY, Mark, Marks, new_group
from .openings import MOST_TEXTURES, Opening, fill_openings, opening_groups
from .reading import CLEAR, Sight, colour_of, is_element, sight_of
from .small_copies import drop_unused_copies

_SHAPED = {"MESH", "CURVE", "FONT", "SURFACE"}


def keep_marks() -> bool:
    """In the whole file. What is right already is not touched. Returns whether anything was."""
    casters, lined, table = _casters(), _lined(), _Table()
    groups = {
        g.get(RP_FILLED): g for g in bpy.data.node_groups if key_of(g) == KEY and g.is_editable
    }
    is_changed = False
    for obj in filter(_can_be_marked, bpy.data.objects):
        wanted = table.marks_of(obj, obj in casters, lined.get(obj))
        modifier = modifier_with(obj, KEY)
        if wanted is None:
            is_changed |= _unmark(obj)
            continue
        if (digest := wanted.digest) not in groups:
            groups[digest] = new_group(wanted)
        if not modifier or modifier.node_group.get(RP_FILLED) != digest:
            (modifier or _new_modifier(obj)).node_group = groups[digest]
            is_changed = True
    if is_changed:
        bpy.data.batch_remove([each for each in groups.values() if not each.users])
        drop_unused_copies()
    return fill_openings(table.rows) or is_changed


def drop_marks() -> None:
    for obj in filter(_can_be_marked, bpy.data.objects):
        _unmark(obj)
    fill_openings([])


class _Table:
    """It numbers the openings as it meets them, and reads each material once."""

    def __init__(self) -> None:
        self.rows: list[Opening] = []
        self._sight, self._colour = cache(sight_of), cache(colour_of)

    def marks_of(self, obj: Object, is_caster: bool, is_tinted: bool | None) -> Marks | None:
        """`is_tinted` is None if it has no line."""
        if not is_caster and is_tinted is None:
            return None
        marks, shown = [], list(_materials(obj))
        for faces, material in shown:
            sight, mark = self._sight(material), Mark(faces)
            if is_caster:
                uv_map = sight.cut.lookup.uv_map if sight.cut else ""
                mark = mark._replace(shadow=self._number(sight), shadow_uv=uv_map)
            if is_tinted is not None:
                tint = self._colour(material) if is_tinted else None
                mark = mark._replace(kind=sight.kind, cut=sight.cut, tint=tint)
            marks += [mark] if mark != Mark(faces) else []
        casts: bool | Object = obj if all_curves(obj, "visible_shadow") else obj.visible_shadow
        if casts is not True and (not is_caster or all(is_element(each) for _, each in shown)):
            casts = True
        if not marks and casts is True:
            return None
        return Marks(tuple(marks), _usual_uv_map(obj), casts, obj.instance_collection)

    def _number(self, sight: Sight) -> int:
        cuts = {row.cut for row in self.rows}
        has_room = sight.cut in cuts or len(cuts - {None}) < MOST_TEXTURES
        row = Opening(sight.cut if has_room else None, sight.painted)
        if sight.is_clear or not any(row):
            return CLEAR * sight.is_clear
        self.rows += [row] * (row not in self.rows)
        return CLEAR + 1 + self.rows.index(row)


def _casters() -> set[Object]:
    """Those of the scenes in which some material casts rays."""
    groups = opening_groups()
    trees: dict[Material, NodeTree] = {
        each: each.node_tree for each in bpy.data.materials if each.node_tree and each.users
    }
    tracing = {each for each, tree in trees.items() if any(map(tree.contains_tree, groups))}
    found: set[Object] = set()
    for scene in bpy.data.scenes if tracing else ():
        objects = with_instanced(scene.objects)
        if any(each in tracing for obj in objects for _, each in _materials(obj)):
            found.update(objects)
    return found


def _lined() -> dict[Object, bool]:
    """The objects that an outline is drawn round, and whether it takes their colour."""
    found: dict[Object, bool] = {}
    for obj in bpy.data.objects:
        for modifier in modifiers_with(obj, "mesh_outline"):
            # A group from before this input reads no marks, until Update replaces it.
            if "surface_colour" in declared(modifier.node_group):
                owner, name = field_named(modifier, "surface_colour")
                is_tinted = bool(getattr(owner, name) or all_curves(obj, owner.path_from_id(name)))
                for each in with_instanced([obj]):
                    found[each] = is_tinted or found.get(each, False)
    return found


def _materials(obj: Object) -> Iterator[tuple[int | Material, Material | None]]:
    """Each that it shows, after its slot's number or, where it has no slot, after itself."""
    yield from enumerate(map(slot_shows, obj.material_slots))
    others = [*materials_from_nodes(obj), *_swapped_in(obj)] if obj.modifiers else []
    if obj.instance_collection:
        linked = [each for each in with_instanced([obj]) if not _can_be_marked(each)]
        others += [slot.material for each in linked for slot in each.material_slots]
    elif not obj.material_slots and obj.type in _SHAPED:
        yield 0, None
    yield from ((each, each) for each in dict.fromkeys(others) if each)


def _swapped_in(obj: Object) -> list[Material]:
    """By the modifiers that restyle it and make it paintable."""
    groups = [each.node_group for each in obj.modifiers if each.type == "NODES" and each.node_group]
    nodes = (node for group in groups if not key_of(group) for node in group.nodes)
    return [node.inputs["New"].default_value for node in nodes if node.type == "REPLACE_MATERIAL"]


def _usual_uv_map(obj: Object) -> str:
    meshes = [each.data for each in with_instanced([obj]) if isinstance(each.data, Mesh)]
    names = (layer.name for mesh in meshes for layer in mesh.uv_layers if layer.active_render)
    return next(names, "UVMap")


def _can_be_marked(obj: Object) -> bool:
    has_surface = obj.type in _SHAPED or (obj.type == "EMPTY" and obj.instance_type == "COLLECTION")
    is_locked = obj.override_library and obj.override_library.is_system_override
    return has_surface and obj.is_editable and not is_locked and not is_air(obj)


def _new_modifier(obj: Object) -> Modifier:
    active, modifier = obj.modifiers.active, obj.modifiers.new("Surface Marks", "NODES")
    modifier.show_group_selector = modifier.show_in_editmode = modifier.show_expanded = False
    obj.modifiers.active = active
    return modifier


def _unmark(obj: Object) -> bool:
    own = modifiers_with(obj, KEY)
    own = [each for each in own if not (obj.override_library and each.is_override_data)]
    for modifier in own:
        obj.modifiers.remove(modifier)
    return bool(own)
