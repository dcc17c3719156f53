"""What a material's group reads from the scene and the mesh, supplied when it is assigned."""

from collections.abc import Iterator

import numpy as np
from bpy.types import Node, NodeTree, Object, Scene

from ...blender.deformers import can_bend
from ...blender.names import RP_POWER, RP_REST_NORMAL, RP_WORLD_LIGHT
from ..library import key_of
from ..lighting.lamps import LAMPS, choosable, choose_lamps, chosen_lamps
from ..lighting.rig import rig_lights
from ..lighting.surroundings import follow_surroundings
from ..surfaces.shading import styled_node


def supply_scene(scene: Scene, group: NodeTree) -> None:
    if scene.library:
        return
    if _reads(group, RP_POWER) and RP_POWER not in scene:
        scene[RP_POWER] = 1.0
        tip = "At 0 the power is cut, and cel materials lose their colour wherever they are unlit"
        scene.id_properties_ui(RP_POWER).update(min=0, max=1, subtype="FACTOR", description=tip)
    uses_lamps = any(
        key_of(getattr(node, "node_tree", None)) == "chosen_lamps" for node in _nodes(group)
    )
    sees_world = _reads(group, RP_WORLD_LIGHT)
    # Toon follows a rig alone, and cel adds the lamps to it.
    if uses_lamps and not chosen_lamps(scene) and (sees_world or not rig_lights(scene)):
        lights = [each for each in choosable(scene, scene.objects) if not each.hide_render]
        lights.sort(key=lambda light: (light.data.type != "SUN", -light.data.energy))
        choose_lamps(scene, lights[: len(LAMPS)])
    if sees_world:
        follow_surroundings(scene)


def keep_rest_normals(obj: Object, sharers: list[Object]) -> None:
    """Store a mesh's unposed normals while a material on a bending object reads them."""
    mesh = obj.data
    if obj.type != "MESH" or not mesh.is_editable or mesh.override_library:
        return
    if RP_REST_NORMAL in mesh.attributes:
        mesh.attributes.remove(mesh.attributes[RP_REST_NORMAL])
    if any(map(_needs_rest_normals, sharers)):
        normals = np.empty(len(mesh.loops) * 3, np.float32)
        mesh.corner_normals.foreach_get("vector", normals)
        mesh.attributes.new(RP_REST_NORMAL, "FLOAT_VECTOR", "CORNER").data.foreach_set(
            "vector", normals
        )


def _needs_rest_normals(obj: Object) -> bool:
    nodes = (styled_node(slot.material) for slot in obj.material_slots)
    return can_bend(obj) and any(_reads(node.node_tree, RP_REST_NORMAL) for node in nodes if node)


def _reads(group: NodeTree, attribute: str) -> bool:
    return any(getattr(node, "attribute_name", "") == attribute for node in _nodes(group))


def _nodes(group: NodeTree) -> Iterator[Node]:
    yield from group.nodes
    for inner in {node.node_tree for node in group.nodes if node.type == "GROUP"} - {None}:
        yield from _nodes(inner)
