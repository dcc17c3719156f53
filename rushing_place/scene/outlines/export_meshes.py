"""The prepared copies that stand in for meshes while a model is exported."""

from contextlib import ExitStack

import bmesh
import bpy
from bpy.types import Mesh, Modifier, NodeTree, Object

from ...blender.arrays import read_array
from ...blender.names import RP_SHADING, STORES
from ...blender.originals import changed
from ...blender.tree_builder import TreeBuilder
from ...errors import UserError
from ..library import modifiers_with
from ..surfaces.shading import style_swapper
from .baking import bake_mesh
from .gltf_file import FIRST_COLOUR
from .hull import outlines_of
from .tangents import open_flat_uvs, write

_SHADING_NODES = {"NodeGroupInput", "GeometryNodeSetShadeSmooth", "GeometryNodeSetMeshNormal"}


def check_shape_keys(obj: Object) -> None:
    # With no other modifier to bring materials, the slots hold all that ours swaps in.
    shaping = [m for m in _shaping(obj) if not _only_shades(m) and m != style_swapper(obj)]
    if obj.data.shape_keys and shaping:
        raise UserError(
            f"{obj.name!r} has shape keys, which applying {shaping[0].name!r} would lose. "
            "Switch that modifier off in the viewport."
        )


def _shaping(obj: Object) -> list[Modifier]:
    """The modifiers whose result belongs in the file."""
    shown = (each for each in obj.modifiers if each.show_viewport and each.type != "ARMATURE")
    ours = [*outlines_of(obj), *modifiers_with(obj, "head_shape", "surface_marks")]
    return [each for each in shown if each not in ours]


def _only_shades(modifier: Modifier) -> bool:
    """Whether it changes nothing but normals, as Shade Auto Smooth does."""
    if modifier.type == "DATA_TRANSFER":
        has_more = modifier.use_vert_data or modifier.use_edge_data or modifier.use_poly_data
        return not has_more and modifier.data_types_loops <= {"CUSTOM_NORMAL"}
    if modifier.type == "NODES" and modifier.node_group:
        nodes = modifier.node_group.nodes
        makers = (node for node in nodes if any(each.type == "GEOMETRY" for each in node.outputs))
        return {node.bl_idname for node in makers} <= _SHADING_NODES
    return modifier.type in {"WEIGHTED_NORMAL", "NORMAL_EDIT"}


def swap_meshes(undo: ExitStack, objects: list[Object], store: str, *, is_fbx: bool) -> None:
    copies = _shaped_copies([each for each in objects if _shaping(each)])
    copies |= {obj: _with_keys(obj, copy) for obj, copy in copies.items() if obj.data.shape_keys}
    shared = {mesh: mesh.copy() for mesh in {each.data for each in objects if each not in copies}}
    made = [*copies.values(), *shared.values()]
    undo.callback(bpy.data.batch_remove, made)
    for copy in made:
        _prepare(copy, store)
        if store == "COLOUR" and copy.polygons:
            _lead_with_normals(copy, is_fbx=is_fbx)
    for mesh, copy in shared.items():
        if not mesh.library:
            name = mesh.name
            undo.enter_context(changed(mesh, name=f"Exporting {name}"))
            copy.name = name
            undo.callback(setattr, copy, "name", "Exported")
    for obj in objects:
        for modifier in _shaping(obj):
            undo.enter_context(changed(modifier, show_viewport=False))
        copy = copies.get(obj) or shared[obj.data]
        # A mesh with fewer slots would cut off the object's own materials.
        while len(copy.materials) < len(obj.material_slots):
            copy.materials.append(None)
        undo.enter_context(changed(obj, data=copy))


def _shaped_copies(objects: list[Object]) -> dict[Object, Mesh]:
    """Each object's mesh after its modifiers, at rest, and with its instances made real."""
    if not objects:
        return {}
    with ExitStack() as undo:
        realising = _realising_group()
        undo.callback(bpy.data.node_groups.remove, realising)
        for obj in objects:
            for skin in (each for each in obj.modifiers if each.type == "ARMATURE"):
                undo.enter_context(changed(skin, show_viewport=False))
            if obj.data.shape_keys:
                undo.enter_context(changed(obj, show_only_shape_key=True, active_shape_key_index=0))
            if any(each.type == "NODES" for each in _shaping(obj)):
                if active := obj.modifiers.active:
                    undo.callback(setattr, obj.modifiers, "active", active)
                last = obj.modifiers.new("Realise", "NODES")
                last.node_group = realising
                undo.callback(obj.modifiers.remove, last)
        graph = bpy.context.evaluated_depsgraph_get()
        return {
            obj: bpy.data.meshes.new_from_object(
                obj.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph
            )
            for obj in objects
        }


def _with_keys(obj: Object, shaped: Mesh) -> Mesh:
    """A copy of the object's own mesh, shaded like the shaped one, which it replaces."""
    copy = obj.data.copy()
    copy.shade_smooth()
    copy.normals_split_custom_set(read_array(shaped.corner_normals, "vector", 3))
    bpy.data.meshes.remove(shaped)
    return copy


def _realising_group() -> NodeTree:
    tree = bpy.data.node_groups.new("Realise", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    builder = TreeBuilder(tree)
    real = builder.add(
        "GeometryNodeRealizeInstances", {0: builder.add("NodeGroupInput").outputs[0]}
    )
    builder.add("NodeGroupOutput", {0: real.outputs[0]})
    return tree


def _prepare(mesh: Mesh, store: str) -> None:
    if not mesh.polygons:
        return
    for name in STORES.values():
        if name in mesh.attributes:
            mesh.attributes.remove(mesh.attributes[name])
    if len(mesh.loops) > 3 * len(mesh.polygons):
        _triangulate(mesh)
    open_flat_uvs(mesh)
    bake_mesh(mesh, store)
    mesh.uv_layers.active_index = 0  # glTF takes its tangents from this one


def _lead_with_normals(mesh: Mesh, *, is_fbx: bool) -> None:
    """Engines read only the first colour set."""
    stored = mesh.color_attributes[STORES["COLOUR"]]
    if is_fbx:
        mesh.color_attributes.active_color = stored
        return
    colours = read_array(stored.data, "color", 4)
    mesh.attributes.remove(stored)
    # As a colour it would be exported twice.
    write(mesh, FIRST_COLOUR, "FLOAT_VECTOR", "CORNER", colours[:, :3])


def _triangulate(mesh: Mesh) -> None:
    """Cut faces as Blender draws them, and keep their shading."""
    write(mesh, RP_SHADING, "FLOAT_VECTOR", "CORNER", read_array(mesh.corner_normals, "vector", 3))
    cut = bmesh.new()
    cut.from_mesh(mesh)
    bmesh.ops.triangulate(cut, faces=list(cut.faces), quad_method="FIXED", ngon_method="EAR_CLIP")
    cut.to_mesh(mesh)
    cut.free()
    shading = read_array(mesh.attributes[RP_SHADING].data, "vector", 3)
    mesh.attributes.remove(mesh.attributes[RP_SHADING])
    mesh.normals_split_custom_set(shading)
