"""Making what was appended from another shot at home in this one."""

from collections.abc import Collection

import bpy
from bpy.types import ID, Material, Scene

from ...blender.bounces import hold_bounces, holds_bounces
from ...blender.names import RP_PRESET
from ...blender.objects import with_instanced
from ..canvas.mixing import can_vanish
from ..canvas.replacing import materials_put_in
from ..materials.needs import supply_scene
from ..surfaces.choosing import air_modifier
from ..surfaces.shading import styled_node


def supply_lamps(scene: Scene, arrived: Collection[ID]) -> None:
    """Stylised materials read their lamps from the scene, which did not come with them."""
    styled = [each for each in arrived if isinstance(each, Material) and each.get(RP_PRESET)]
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
