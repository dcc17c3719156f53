"""Which objects can be baked, and the UV map that baking gives them."""

import math

import bpy
import numpy as np
from bpy.types import Depsgraph, Material, Mesh, Node, Object, Scene
from numpy.typing import NDArray

from ...blender.arrays import read_array
from ...blender.keyframes import has_animation
from ...blender.names import RP_LIGHT_MAP
from ...blender.objects import instanced, rendered_particles, with_instanced
from ...blender.tree_builder import TreeBuilder, new_modifier_tree
from ..canvas.paintable import is_paintable
from ..lighting.lamps import shown_layer_objects
from ..outlines.hull import outlines_of
from ..people.crowd import crowd_modifier
from ..surfaces.records import source_of
from ..surfaces.shading import styled_node

_MOST_UV_MAPS = 8
_GAP = 6  # pixels between islands
_BENDING = {"ARMATURE", "CLOTH", "SOFT_BODY", "MESH_CACHE", "MESH_SEQUENCE_CACHE", "WAVE", "OCEAN"}


def cel_nodes(obj: Object) -> list[Node]:
    nodes = {styled_node(slot.material) for slot in obj.material_slots}
    return [node for node in nodes if node and "Baked Light" in node.inputs]


def lit_by_maps(obj: Object) -> set[Node]:
    """Its cel nodes, also those that were made paintable after it was baked."""
    materials: set[Material | None] = {slot.material for slot in obj.material_slots}
    materials |= set(map(source_of, materials))
    nodes = [
        node for each in materials if each and each.is_editable for node in each.node_tree.nodes
    ]
    return {node for node in nodes if "Baked Light" in node.inputs}


def moves(obj: Object) -> bool:
    """Whether it is animated, or follows a parent or a constraint's target that is."""
    chain = [obj]
    for each in chain:
        leaders = {each.parent, *(getattr(rule, "target", None) for rule in each.constraints)}
        chain += filter(None, leaders - set(chain))
    return any(map(_is_animated, chain))


def _is_animated(obj: Object) -> bool:
    return (
        has_animation(obj)
        or has_animation(getattr(obj.data, "shape_keys", None))
        or bool(crowd_modifier(obj))
        or any(each.type in _BENDING for each in obj.modifiers)
        or bool(obj.rigid_body and obj.rigid_body.type == "ACTIVE")
    )


def instanced_too(scene: Scene) -> set[Object]:
    """Those that it shows both in their own place and as instances or particles."""
    shown = shown_layer_objects(scene)
    kinds = [each.settings for obj in shown for each in rendered_particles(obj)]
    found = {each.instance_object for each in kinds if each.render_type == "OBJECT"}
    groups = {each.instance_collection for each in kinds if each.render_type == "COLLECTION"}
    for group in filter(None, groups | set(map(instanced, shown))):
        found.update(with_instanced(group.all_objects))
    found.update(
        each for each in shown if each.parent and each.parent.instance_type in ("VERTS", "FACES")
    )
    return shown & found


def reason_to_skip(obj: Object) -> str:
    """Why a mesh cannot be baked. The text is empty if it can."""
    mesh, nodes = obj.data, cel_nodes(obj)
    blocks = [obj, mesh, *(node.id_data for node in nodes)]
    faults = {
        "is paintable: revert that, bake, and make it paintable again": is_paintable(obj)
        and not nodes,
        "has no cel material": not nodes,
        "is linked": any(each.library or each.override_library for each in blocks),
        "moves": moves(obj),
        "has no faces": not mesh.polygons,
        "has no room for a UV map": RP_LIGHT_MAP not in mesh.uv_layers
        and len(mesh.uv_layers) >= _MOST_UV_MAPS,
    }
    return next((fault for fault, has_it in faults.items() if has_it), "")


def stand_in(obj: Object) -> Object:
    """A copy to bake, with its own mesh. It has no outline, whose hull would overlap in the map."""
    copy = obj.copy()
    copy.data = obj.data.copy()
    copy.hide_viewport = copy.hide_select = False
    for modifier in outlines_of(copy):
        copy.modifiers.remove(modifier)
    return copy


def turn_inside_out(copy: Object) -> None:
    """Cycles bakes only the fronts of faces. This comes last, as other modifiers go by normals."""
    builder = TreeBuilder(new_modifier_tree("Inside Out"))
    normal = builder.add("GeometryNodeInputNormal").outputs[0]
    # Flipping faces would not turn custom normals.
    wires = {0: builder.add("NodeGroupInput").outputs[0]}
    turned = builder.add("GeometryNodeSetMeshNormal", wires, mode="FREE", domain="CORNER")
    builder.feed(turned.inputs["Custom Normal"], builder.vector_math("MULTIPLY", normal, (-1,) * 3))
    flipped = builder.add("GeometryNodeFlipFaces", {0: turned.outputs[0]})
    builder.add("NodeGroupOutput", {0: flipped.outputs[0]})
    for modifier in copy.modifiers[:]:
        modifier.use_pin_to_last = False
    copy.modifiers.new("Inside Out", "NODES").node_group = builder.tree


def tile_size(obj: Object, texel: float, largest: int) -> int:
    """The side of its square in the atlas: a power of two, with pixels about `texel` across."""
    mesh = obj.data
    points = read_array(mesh.vertices, "co", 3)
    area = _area(points @ np.array(obj.matrix_world.to_3x3()).T, mesh, "vertices")
    wanted = max(math.sqrt(area * 2) / texel, math.sqrt(len(mesh.polygons)) * _GAP)
    return int(2 ** round(math.log2(min(max(wanted, 32), largest))))


def unwrap(copy: Object, size: int) -> None:
    """Make the light map's UVs. `copy` must be the context's only selected object."""
    mesh = copy.data
    mesh.uv_layers.active = mesh.uv_layers.get(RP_LIGHT_MAP) or mesh.uv_layers.new(
        name=RP_LIGHT_MAP
    )
    with bpy.context.temp_override(edit_object=copy):
        bpy.ops.object.editmode_toggle()
        try:
            bpy.ops.mesh.reveal()
            bpy.ops.mesh.select_all(action="SELECT")
            bpy.ops.uv.smart_project(correct_aspect=False)
            bpy.ops.uv.select_all(action="SELECT")
            margin = _GAP / 2 / size
            bpy.ops.uv.pack_islands(margin_method="FRACTION", margin=margin, shape_method="AABB")
        finally:
            bpy.ops.object.editmode_toggle()


def read_uvs(mesh: Mesh) -> NDArray[np.float32]:
    uvs = np.zeros((len(mesh.loops), 2), np.float32)
    if RP_LIGHT_MAP in mesh.uv_layers:
        mesh.uv_layers[RP_LIGHT_MAP].uv.foreach_get("vector", uvs.ravel())
    return uvs


def write_uvs(mesh: Mesh, uvs: NDArray[np.float32]) -> None:
    layer = mesh.uv_layers.get(RP_LIGHT_MAP) or mesh.uv_layers.new(name=RP_LIGHT_MAP, do_init=False)
    layer.uv.foreach_set("vector", uvs.ravel())
    mesh.update()


def keeps_layout(copy: Object, depsgraph: Depsgraph) -> bool:
    """False if modifiers repeat faces or make new ones, which would share pixels of the map."""
    return 0 < map_area(copy.evaluated_get(depsgraph).data) < map_area(copy.data) * 1.1


def map_area(mesh: Mesh) -> float:
    """The area of its faces in the light map, of which the whole is 1."""
    return _area(np.pad(read_uvs(mesh), ((0, 0), (0, 1))), mesh, "loops")


def _area(points: NDArray[np.floating], mesh: Mesh, corners: str) -> float:
    indices = read_array(mesh.loop_triangles, corners, 3, np.int32)
    a, b, c = points[indices.T]
    return float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2)
