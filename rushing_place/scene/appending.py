"""Making what was appended from another shot at home in this one."""

from collections import defaultdict
from collections.abc import Collection

import bpy
from bpy.types import ID, Material, Scene

from .bounces import hold_bounces, holds_bounces
from .canvas.mixing import can_vanish
from .canvas.replacing import materials_put_in
from .choosing import with_instanced
from .elements.air import air_modifier
from .elements.water_shore import is_automatic
from .materials.needs import supply_scene
from .materials.styling import PRESET, styled_node


def supply_lamps(scene: Scene, arrived: Collection[ID]) -> None:
    """Stylised materials read their lamps from the scene, which did not come with them."""
    styled = [each for each in arrived if isinstance(each, Material) and each.get(PRESET)]
    for group in {node.node_tree for node in map(styled_node, styled) if node}:
        supply_scene(scene, group)


def supply_bounces(scene: Scene) -> None:
    """Cycles would draw black behind cards and hidden surfaces that no operator here has added."""
    lacking = [each for each in ("air", "canvas") if not holds_bounces(scene, each)]
    if not (lacking and scene.is_editable and hasattr(scene, "cycles")):
        return
    objects = with_instanced(scene.objects)
    if "air" in lacking and any(map(air_modifier, objects)):
        hold_bounces(scene, "air")
    if "canvas" in lacking and any(map(can_vanish, bpy.data.materials)):
        materials = {slot.material for obj in objects for slot in obj.material_slots}
        materials.update(each for obj in objects for each in materials_put_in(obj))
        if any(map(can_vanish, materials)):
            hold_bounces(scene, "canvas")


def brought_by_shores(chosen: Collection[ID], arrived: Collection[ID]) -> list[ID]:
    """What came only because a water listed it as shore, in the file that the water came from."""
    shores = [
        each for each in arrived if isinstance(each, bpy.types.Collection) and is_automatic(each)
    ]
    if not shores:
        return []
    uses = defaultdict(set)
    for block, users in bpy.data.user_map(subset=list(arrived)).items():
        for user in users:
            uses[user].add(block)

    def reached(starts: Collection[ID], but: Collection[ID]) -> set[ID]:
        queue, found = list(starts), {*starts, *but}
        for block in queue:
            queue += uses[block] - found
            found |= uses[block]
        return set(queue)

    return list(reached(shores, ()) - reached(chosen, shores))
