"""Giving an asset from the browser what its operator would have given it, and the scene.

Blender appends an asset first, and only then puts it under the pointer. So there are two steps.
"""

from collections.abc import Iterable
from pathlib import Path

import bpy
from bpy.types import ID, Material, Object, Scene
from mathutils import Matrix

from ...blender.colour_spaces import adapt_to_config
from ...blender.lengths import scale_lengths
from ...blender.names import RP_ASSET, RP_KEY, RP_VERSION
from ...blender.units import metre
from ..elements.dropping import receive_element, settle_element
from ..elements.sky import use_sky
from ..library import ASSETS, current_blocks
from ..materials.needs import keep_rest_normals, supply_scene
from ..surfaces.shading import styled_node


def receive(scene: Scene, arrived: Iterable[ID]) -> None:
    """The first step. It frees nothing that arrived, since Blender still holds all of that."""
    arrived = list(arrived)
    _use_groups_in_file(arrived)
    for block in [each for each in arrived if RP_KEY in each and each.is_editable]:
        adapt_to_config(block)
    for block in [each for each in arrived if RP_ASSET in each]:
        if isinstance(block, bpy.types.World):
            use_sky(scene, block)
        elif isinstance(block, bpy.types.Material) and (node := styled_node(block)):
            supply_scene(scene, node.node_tree)
            scale_lengths(node, metre(scene))
        elif isinstance(block, Object):
            _supply_object(scene, block)


def make_own() -> list[bpy.types.ID]:
    """Make linked or packed assets as if appended, since only then can they be set up."""
    ours, own = _our_libraries(), []
    blocks = bpy.data
    linked = [each for each in blocks.all_ids if each.library in ours]
    # What an asset uses can be made local only after the asset.
    while ready := [each for each in linked if not each.is_library_indirect]:
        linked = [each for each in linked if each not in ready]
        own += [each.make_local(clear_asset_data=True) for each in ready]
    return own


def settle(scene: Scene, arrived: Iterable[ID]) -> bool:
    """The second step, once each asset is in its place. Returns whether the scene changed."""
    arrived = list(arrived)
    assets = {each: each.pop(RP_ASSET) for each in arrived if RP_ASSET in each}
    has_changed = _use_groups_in_file(arrived)
    _remove_leftovers([each for each in arrived if RP_KEY in each or each.id_type == "MESH"])
    for block, preset in assets.items():
        if isinstance(block, bpy.types.Material):
            _keep_normals(scene, block)
        elif isinstance(block, Object):
            has_changed |= settle_element(scene, block, preset) or _stand_upright(block)
    return has_changed


def _supply_object(scene: Scene, obj: Object) -> None:
    if not obj.users_collection:
        scene.collection.objects.link(obj)
    if node := styled_node(obj.active_material):
        supply_scene(scene, node.node_tree)
    if metre(scene) != 1:
        _resize(obj, metre(scene))
    receive_element(scene, obj, obj[RP_ASSET])


def _resize(obj: Object, factor: float) -> None:
    """A tree's values and a fire's lamp follow the object's scale. Others' lengths do not."""
    if obj.type != "MESH" or obj[RP_ASSET] == "fire":
        obj.matrix_world = obj.matrix_basis @ Matrix.Scale(factor, 4)
        return
    # With Append (Reuse Data), a later drop gets the same mesh again.
    obj.data = obj.data.copy()
    obj.data.transform(Matrix.Scale(factor, 4))
    for modifier in [each for each in obj.modifiers if each.type == "NODES"]:
        scale_lengths(modifier, factor)


def _stand_upright(obj: Object) -> bool:
    """Blender tilts what is dropped to the slope under the pointer. Returns whether it had."""
    is_tilted = max(map(abs, obj.rotation_euler[:2])) > 1e-4
    if is_tilted:
        obj.rotation_euler = (0, 0, 0)
    return is_tilted


def _keep_normals(scene: Scene, material: Material) -> None:
    for obj in scene.objects:
        if any(slot.material == material for slot in obj.material_slots):
            keep_rest_normals(obj, [each for each in scene.objects if each.data == obj.data])


def _use_groups_in_file(arrived: list[ID]) -> bool:
    """Point the users of each twin at the file's own copy. Returns whether any had users."""
    materials = [*bpy.data.materials]
    held = [
        each for each in materials if RP_KEY in each and each.is_editable and each not in arrived
    ]
    held += current_blocks(besides=arrived).values()
    firsts = {_identity(each): each for each in reversed(held)}
    twins = [
        each for each in arrived if RP_KEY in each and each.users and _identity(each) in firsts
    ]
    for twin in twins:
        twin.user_remap(firsts[_identity(twin)])
    return bool(twins)


def _identity(block: ID) -> tuple[str, str, str]:
    return block.id_type, block[RP_KEY], block.get(RP_VERSION, "")


def _remove_leftovers(blocks: list[ID]) -> None:
    while unused := [each for each in blocks if not each.users]:
        blocks = [each for each in blocks if each.users]
        bpy.data.batch_remove(unused)
    # The saved shot must not point at the place where the extension is installed.
    if not any(each.users_id for each in _our_libraries()):
        bpy.data.batch_remove(_our_libraries())


def _our_libraries() -> list[bpy.types.Library]:
    paths = {each: Path(bpy.path.abspath(each.filepath)).resolve() for each in bpy.data.libraries}
    return [each for each, path in paths.items() if path.is_relative_to(ASSETS.resolve())]
