"""Writing FBX or glTF for a game engine: triangles, tangents, smooth normals and no hull.

Each mesh is swapped for a prepared copy while Blender's exporter runs, and then swapped back.
"""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import bmesh
import bpy
from bpy.types import Mesh, Modifier, NodeTree, Object

from ...blender.arrays import read_array
from ...blender.names import RP_SHADING, STORES
from ...blender.objects import with_children, with_instanced
from ...blender.originals import changed, keeping_frame
from ...blender.tree_builder import TreeBuilder
from ...errors import UserError, cause_of
from ...files import draft_folder, store_now
from ..library import modifiers_with
from ..materials.plain_shading import shade_as_before, shade_plainly
from ..surfaces.choosing import without_elements
from ..surfaces.traits import elements_where
from .baking import bake_mesh, check_mesh
from .gltf_file import FIRST_COLOUR, check_images, put_colour_first
from .hull import outlines_of
from .tangents import open_flat_uvs, write

SUFFIXES = (".glb", ".gltf", ".fbx")
_POSE = ("location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale")


def export_model(objects: Iterable[Object], path: Path, store: str = "UV") -> list[str]:
    """Write these objects, their children and their rigs, in the format that `path` ends in.

    Returns the names of those that go with no smooth normals: linked objects, curves and text.
    """
    chosen = [each for each in with_children(objects) if each.visible_get()]
    chosen = without_elements(chosen, elements_where(lambda traits: not traits.is_exported))
    chosen += [rig for each in chosen if each.type == "MESH" and (rig := each.find_armature())]
    listed = with_instanced(chosen)
    meshes = [each for each in listed if each.type == "MESH" and not each.library]
    _check(meshes, path, store)
    with ExitStack() as undo:
        _keep_poses(undo)
        for obj in listed:
            for modifier in outlines_of(obj):
                undo.enter_context(changed(modifier, show_viewport=False, show_render=False))
        _swap_meshes(undo, meshes, store, is_fbx=path.suffix.lower() == ".fbx")
        undo.callback(shade_as_before)
        shade_plainly(slot.material for obj in listed for slot in obj.material_slots)
        _select(undo, chosen)
        _write(path, store)
    surfaces = (each for each in listed if each.type in {"MESH", "CURVE", "SURFACE", "FONT"})
    return [each.name for each in surfaces if each not in meshes]


def _check(meshes: list[Object], path: Path, store: str) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(f"The file's name must end in {', '.join(SUFFIXES)}, not {path.name!r}.")
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {str(path.parent)!r}.")
    if store not in {"UV", "COLOUR"}:
        raise UserError(f"Files hold smooth normals in 'UV' or 'COLOUR', not {store!r}.")
    if bpy.context.mode != "OBJECT":
        raise UserError("Go to Object Mode first.")
    if not meshes:
        raise UserError("Select a visible mesh that is not linked, or a parent of one.")
    for obj in meshes:
        check_mesh(obj.data, store)
        if obj.data.shape_keys and (shaping := _shaping(obj)):
            raise UserError(
                f"{obj.name!r} has shape keys, which applying {shaping[0].name!r} would lose. "
                "Switch that modifier off in the viewport."
            )


def _shaping(obj: Object) -> list[Modifier]:
    """The modifiers whose result belongs in the file."""
    shown = (each for each in obj.modifiers if each.show_viewport and each.type != "ARMATURE")
    ours = [*outlines_of(obj), *modifiers_with(obj, "head_shape", "surface_marks")]
    return [each for each in shown if each not in ours]


def _keep_poses(undo: ExitStack) -> None:
    """Exporters play every action, which would lose a pose that is not yet keyed."""
    objects = [each for each in bpy.context.scene.objects if each.animation_data or each.pose]
    for part in (*objects, *(bone for each in objects if each.pose for bone in each.pose.bones)):
        for name in _POSE:
            undo.callback(setattr, part, name, getattr(part, name)[:])
    # An exporter that fails stays on the frame that it had reached.
    undo.enter_context(keeping_frame(bpy.context.scene))


def _swap_meshes(undo: ExitStack, objects: list[Object], store: str, *, is_fbx: bool) -> None:
    copies = _shaped_copies([each for each in objects if _shaping(each)])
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


def _select(undo: ExitStack, chosen: list[Object]) -> None:
    layer, wanted = bpy.context.view_layer, set(chosen)
    undo.callback(setattr, layer.objects, "active", layer.objects.active)
    for obj in wanted:
        if not obj.visible_get():  # a hidden rig is still needed
            undo.callback(obj.hide_set, obj.hide_get())
            obj.hide_set(False)
        undo.enter_context(changed(obj, hide_viewport=False, hide_select=False))
    for obj in layer.objects:
        if obj.select_get() != (obj in wanted):
            undo.callback(obj.select_set, obj.select_get())
            obj.select_set(obj in wanted)


def _write(path: Path, store: str) -> None:
    """The files are moved into place once whole, so a failure spares those that were there."""
    try:
        with draft_folder(path.parent) as folder:
            main = folder / (path.stem + path.suffix.lower())
            _run_exporter(main, store)
            files = [*(each for each in folder.iterdir() if each != main), main]
            for made in files:
                store_now(made)
            for made in files:
                made.replace(path if made == main else path.with_name(made.name))
    except (OSError, RuntimeError, AttributeError) as error:
        raise UserError(f"Blender could not write {path.name!r}: {cause_of(error)}") from None


def _run_exporter(path: Path, store: str) -> None:
    if path.suffix == ".fbx":
        bpy.ops.export_scene.fbx(
            filepath=str(path),
            use_selection=True,
            use_mesh_modifiers=False,
            use_tspace=True,
            mesh_smooth_type="FACE",  # without it, importers merge normals that nearly agree
            colors_type="LINEAR" if store == "COLOUR" else "SRGB",
            prioritize_active_color=store == "COLOUR",
            apply_scale_options="FBX_SCALE_ALL",
            add_leaf_bones=False,
            path_mode="COPY",
            embed_textures=True,
        )
    else:
        bpy.ops.export_scene.gltf(
            filepath=str(path),
            export_format="GLB" if path.suffix == ".glb" else "GLTF_SEPARATE",
            use_selection=True,
            use_active_scene=True,
            export_tangents=True,
            export_all_vertex_colors=True,
            export_attributes=store == "COLOUR",
        )
        check_images(path)
        if store == "COLOUR":
            put_colour_first(path)
