"""Removing the variants of groves that were deleted."""

import zlib

import bpy
from bpy.types import ID, Collection, Modifier, Object

from ...blender.inputs import declared, field, read_inputs
from ...blender.keyframes import has_animation
from ...blender.names import RP_GROVE_VARIANTS, RP_VARIANT
from .species import read_splines

_had_grove: set[int] = set()
"""By `session_uid`. Variants that were appended or duplicated by themselves never had one."""


def tie_variants(grove: Object, nursery: Collection) -> None:
    """They go with this grove and its copies, for as long as they stay as they are now."""
    grove[RP_GROVE_VARIANTS], nursery[RP_VARIANT] = nursery, _digest(nursery)
    _had_grove.add(nursery.session_uid)


def note_groves() -> None:
    tied = (each.get(RP_GROVE_VARIANTS) for each in bpy.data.objects)
    _had_grove.update(each.session_uid for each in tied if each)


def drop_idle_variants() -> list[tuple[int, int]]:
    """Returns each collection that went, after the one that held it, by `session_uid`."""
    note_groves()
    gone = []
    for nursery in [each for each in bpy.data.collections if each.session_uid in _had_grove]:
        parents = [each for each in _collections() if nursery in each.children.values()]
        if nursery.users > len(parents) or not _is_as_made(nursery) or _is_referred_to(nursery):
            continue
        gone += [(parent.session_uid, nursery.session_uid) for parent in parents]
        variants = [each for each in nursery.objects if each.users == 1]
        curves = {each.data for each in variants if each.data}
        bpy.data.batch_remove([nursery, *variants])
        bpy.data.batch_remove([each for each in curves if not each.users])
    return gone


def put_back(gone: set[tuple[int, int]]) -> None:
    """Undo brings a collection back, but not into a parent that no undo step has changed."""
    present = {each.session_uid: each for each in _collections()}
    for pair in gone:
        parent, nursery = map(present.get, pair)
        if parent and nursery and not any(nursery in e.children.values() for e in present.values()):
            parent.children.link(nursery)


def _is_as_made(nursery: Collection) -> bool:
    is_own = nursery.is_editable and not (nursery.override_library or nursery.children)
    return is_own and nursery.get(RP_VARIANT) == _digest(nursery)


def _is_referred_to(nursery: Collection) -> bool:
    """Blender counts no user for a parent or a constraint's target."""
    users = bpy.data.user_map(subset=nursery.objects[:]).values()
    return any(isinstance(user, Object) for each in users for user in each)


def _digest(nursery: Collection) -> str:
    facts = nursery.hide_render, sorted(map(_facts, nursery.objects))
    return f"{zlib.crc32(repr(facts).encode()):08x}"


def _facts(obj: Object) -> str:
    place = obj.location[:], obj.rotation_euler[:], obj.scale[:]
    shape = read_splines(obj.data) if obj.type == "CURVE" else obj.type
    return repr((place, shape, has_animation(obj), [*map(_settings, obj.modifiers)]))


def _settings(modifier: Modifier) -> object:
    if modifier.type != "NODES" or not modifier.node_group:
        return modifier.type
    sockets = declared(modifier.node_group).values()
    values = (getattr(*field(modifier, each), None) for each in sockets)
    return read_inputs(modifier), [each.name for each in values if isinstance(each, ID)]


def _collections() -> list[Collection]:
    return [*bpy.data.collections, *(scene.collection for scene in bpy.data.scenes)]
