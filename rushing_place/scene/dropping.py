"""Giving an asset from the browser what its operator would have given it, and the scene.

Blender appends an asset first, and only then puts it under the pointer. So there are two steps.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import bpy

from ..backends.colour_spaces import adapt_to_config
from ..backends.compositor.groups import KEY
from ..backends.versions import VERSION
from ..errors import UserError
from .bounces import hold_bounces
from .elements.air import air_modifier, follow_light, own_sun
from .elements.blood import lay_stain, surface_at
from .elements.fire import add_firelight
from .elements.look_through import add_look_through
from .elements.sky import use_sky
from .elements.water_shore import follow_scene
from .library import ASSETS, current_blocks, key_of
from .materials.needs import keep_rest_normals, supply_scene
from .materials.styling import styled_node

ASSET = "rp_asset"
"""On an asset that is not yet at home in a scene, the name of its preset."""


def receive(scene: Any, arrived: Iterable[Any]) -> None:
    """The first step. It frees nothing that arrived, since Blender still holds all of that."""
    arrived = list(arrived)
    _use_groups_in_file(arrived)
    for block in [each for each in arrived if KEY in each and each.is_editable]:
        adapt_to_config(block)
    for block in [each for each in arrived if ASSET in each]:
        if isinstance(block, bpy.types.World):
            use_sky(scene, block)
        elif isinstance(block, bpy.types.Material):
            supply_scene(scene, styled_node(block).node_tree)
        else:
            _supply_object(scene, block)


def make_own() -> list[bpy.types.ID]:
    """Make linked or packed assets as if appended, since only then can they be set up."""
    ours, own = _our_libraries(), []
    blocks: Any = bpy.data
    linked = [each for each in blocks.all_ids if each.library in ours]
    # What an asset uses can be made local only after the asset.
    while ready := [each for each in linked if not each.is_library_indirect]:
        linked = [each for each in linked if each not in ready]
        own += [each.make_local(clear_asset_data=True) for each in ready]
    return own


def settle(scene: Any, arrived: Iterable[Any]) -> bool:
    """The second step, once each asset is in its place. Returns whether the scene changed."""
    arrived = list(arrived)
    assets = {each: each.pop(ASSET) for each in arrived if ASSET in each}
    has_changed = _use_groups_in_file(arrived)
    _remove_leftovers([each for each in arrived if KEY in each])
    for block, preset in assets.items():
        if isinstance(block, bpy.types.Material):
            _keep_normals(scene, block)
        elif preset == "blood":
            lay_stain(scene, block)
            has_changed = True
        elif isinstance(block, bpy.types.Object) and block.type == "EMPTY":
            _look_through_at(scene, block, preset)
            has_changed = True
        elif isinstance(block, bpy.types.Object) and max(map(abs, block.rotation_euler[:2])) > 1e-4:
            # Blender tilts it to the slope under the pointer, but water lies level and flames rise.
            block.rotation_euler = (0, 0, 0)
            has_changed = True
    return has_changed


def _supply_object(scene: Any, thing: Any) -> None:
    if not thing.users_collection:
        scene.collection.objects.link(thing)
    if node := styled_node(thing.active_material):
        supply_scene(scene, node.node_tree)
    if modifier := air_modifier(thing):
        hold_bounces(scene, "air")
        if key_of(modifier.node_group) == "light_shaft" and (sun := own_sun(scene)):
            follow_light(thing, sun)
    if thing[ASSET] == "fire":
        add_firelight(scene, thing, thing.users_collection[0])
    follow_scene(scene)


def _look_through_at(scene: Any, pointer: Any, preset: str) -> None:
    thing, _, _ = surface_at(scene, pointer.location.copy())
    bpy.data.objects.remove(pointer)
    if thing is None:
        raise UserError("Drop a look-through on the character that should stay in sight.")
    rigs = (each for each in (thing.find_armature(), thing.parent) if each)
    character = next((each for each in rigs if each.type == "ARMATURE"), thing)
    add_look_through(scene, [character], preset)


def _keep_normals(scene: Any, material: Any) -> None:
    for thing in scene.objects:
        if any(slot.material == material for slot in thing.material_slots):
            keep_rest_normals(thing, [each for each in scene.objects if each.data == thing.data])


def _use_groups_in_file(arrived: list[Any]) -> bool:
    """Point the users of each twin at the file's own copy. Returns whether any had users."""
    materials: list[Any] = [*bpy.data.materials]
    held = [each for each in materials if KEY in each and each.is_editable and each not in arrived]
    held += current_blocks(besides=arrived).values()
    firsts = {_identity(each): each for each in reversed(held)}
    twins = [each for each in arrived if KEY in each and each.users and _identity(each) in firsts]
    for twin in twins:
        twin.user_remap(firsts[_identity(twin)])
    return bool(twins)


def _identity(block: Any) -> tuple[str, str, str]:
    return block.id_type, block[KEY], block.get(VERSION, "")


def _remove_leftovers(blocks: list[Any]) -> None:
    while unused := [each for each in blocks if not each.users]:
        blocks = [each for each in blocks if each.users]
        bpy.data.batch_remove(unused)
    # The saved shot must not point at the place where the extension is installed.
    if not any(each.users_id for each in _our_libraries()):
        bpy.data.batch_remove(_our_libraries())


def _our_libraries() -> list[bpy.types.Library]:
    paths = {each: Path(bpy.path.abspath(each.filepath)).resolve() for each in bpy.data.libraries}
    return [each for each, path in paths.items() if path.is_relative_to(ASSETS.resolve())]
