"""Writing FBX or glTF for a game engine: triangles, tangents, smooth normals and no hull.

Each mesh is swapped for a prepared copy while Blender's exporter runs, and then swapped back.
"""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import bpy
from bpy.types import Object

from ...blender.objects import with_instanced
from ...blender.originals import changed, keeping_frame
from ...errors import UserError, cause_of
from ...files import draft_folder, store_now
from ..materials.export_colours import simplify_colours
from ..materials.plain_shading import shade_as_before, shade_plainly
from .baking import check_mesh
from .export_choice import (
    bare_instances,
    carriers,
    exported_objects,
    hidden_members,
    leave_out,
    make_empty,
)
from .export_meshes import check_shape_keys, swap_meshes
from .export_particles import particles_made_real
from .gltf_file import check_images, put_colour_first
from .hull import outlines_of

SUFFIXES = (".glb", ".gltf", ".fbx")
_POSE = ("location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale")


def export_model(objects: Iterable[Object], path: Path, store: str = "UV") -> list[str]:
    """Write these objects, their children and their rigs, in the format that `path` ends in.

    Returns the names of those that go with no smooth normals: linked objects, curves and text.
    """
    with ExitStack() as undo:
        chosen = exported_objects(objects)
        chosen += particles_made_real(undo, chosen)
        hidden, joints = hidden_members(chosen), carriers(chosen)
        listed = [each for each in with_instanced(chosen) if each not in hidden]
        meshes = [each for each in listed if each.type == "MESH" and not each.library]
        _check(meshes, path, store)
        _keep_poses(undo)
        for obj in listed:
            for modifier in outlines_of(obj):
                undo.enter_context(changed(modifier, show_viewport=False, show_render=False))
        is_fbx = path.suffix.lower() == ".fbx"
        swap_meshes(undo, meshes, store, is_fbx=is_fbx)
        bare_instances(undo, listed)
        leave_out(undo, hidden)
        make_empty(undo, joints)
        undo.callback(shade_as_before)
        materials = {slot.material for obj in listed for slot in obj.material_slots}
        shade_plainly(materials)
        if is_fbx:
            simplify_colours(undo, materials)
        _select(undo, chosen + joints)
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
        check_shape_keys(obj)


def _keep_poses(undo: ExitStack) -> None:
    """Exporters play every action, which would lose a pose that is not yet keyed."""
    objects = [each for each in bpy.context.scene.objects if each.animation_data or each.pose]
    for part in (*objects, *(bone for each in objects if each.pose for bone in each.pose.bones)):
        for name in _POSE:
            undo.callback(setattr, part, name, getattr(part, name)[:])
    # An exporter that fails stays on the frame that it had reached.
    undo.enter_context(keeping_frame(bpy.context.scene))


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
