"""Opening a model in place of the open file. Its scripts are never run."""

import re
from pathlib import Path
from typing import NamedTuple

import bpy
from bpy.types import FCurve, Object

from ...blender.names import RP_MOMENT, RP_POSES, RP_UNSAVED_PAINT
from ...blender.painted_images import restore_painted
from ...errors import UserError, cause_of
from ...messages import note
from .batch import FORMATS, Subject
from .far_models import import_obj
from .gathering import rendered_in
from .rigid_bodies import hold_poses, simulated_poses
from .shading import show_vertex_colours


class Model(NamedTuple):
    objects: set[Object]
    frame: float
    fps: float
    fps_base: float


def open_model(subject: Subject) -> Model:
    path = Path(subject.path)
    if subject.collection is None:
        _read(path)
        model = _whole_file()
    else:
        if Path(bpy.data.filepath) != path:
            _read(path)
            restore_painted(bpy.data.collections[subject.collection][RP_UNSAVED_PAINT])
        holder = bpy.data.collections[subject.collection]
        hold_poses(holder[RP_POSES].values())
        model = Model(set(holder.objects), *holder[RP_MOMENT])
    show_vertex_colours(is_imported_bare=path.suffix.lower() in {".fbx", ".obj"})
    # Lights are dimmed and not deleted, since they may be parents, or lie deep inside instances.
    for light in bpy.data.lights:
        light.animation_data_clear()
        light.energy = 0
    # An outline's hull must cast no shadow on what it surrounds.
    for material in bpy.data.materials:
        material.use_backface_culling_shadow |= material.use_backface_culling
    return model


def _whole_file() -> Model:
    scene = bpy.context.scene
    for library in bpy.data.libraries:
        if library.is_missing:
            raise UserError(f"it links {library.filepath}, which is missing.")
    if _python_drivers():
        note("its Python drivers were not run. They keep the values that were saved.")
    hold_poses(simulated_poses(scene.objects).values())
    if scene.objects:
        objects = rendered_in(bpy.context.view_layer.layer_collection)
    else:  # A library of assets may have them in no scene.
        objects = {each for each in bpy.data.objects if not each.library}
    return Model(objects, scene.frame_current, scene.render.fps, scene.render.fps_base)


def _read(path: Path) -> None:
    kind = path.suffix.lower()
    if not path.is_file():
        raise UserError("there is no such file.")
    if kind not in FORMATS:
        raise UserError(f"a model's name ends in one of {' '.join(FORMATS)}.")
    try:
        if kind == ".blend":
            _open_without_scripts(path)
            return
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        if kind == ".obj":
            import_obj(path)
            _check_obj(path)
        elif kind == ".fbx":
            bpy.ops.wm.fbx_import(filepath=str(path))
        else:
            bpy.ops.import_scene.gltf(
                filepath=str(path), disable_bone_shape=True, import_pack_images=False
            )
    except RuntimeError as error:
        raise UserError(
            f"it cannot be read ({cause_of(error).replace(str(path), path.name)})."
        ) from None


def _open_without_scripts(path: Path) -> None:
    # This is the one handler that comes before the file is first evaluated.
    handlers = bpy.app.handlers.version_update
    handlers.append(_mute_python_drivers)
    try:
        bpy.ops.wm.open_mainfile(filepath=str(path), load_ui=False, use_scripts=False)
    finally:
        handlers.remove(_mute_python_drivers)


@bpy.app.handlers.persistent
def _mute_python_drivers(*_: object) -> None:
    """Blender would refuse to run them, and put 0 in place of the values that were saved."""
    for curve in _python_drivers():
        curve.mute = True


def _python_drivers() -> list[FCurve]:
    owners = [
        each for block in bpy.data.all_ids for each in (block, getattr(block, "node_tree", None))
    ]
    animations = filter(None, (getattr(each, "animation_data", None) for each in owners))
    curves = [curve for animation in animations for curve in animation.drivers]
    return [c for c in curves if c.driver.type == "SCRIPTED" and not c.driver.is_simple_expression]


def _check_obj(path: Path) -> None:
    """Blender's importer goes on after these faults, and tells no script."""
    with path.open(encoding="utf-8", errors="replace") as lines:
        if re.match(r"\ufeff\w", lines.readline()):
            raise UserError("Blender would lose its first line. Save it with no byte-order mark.")
        lines.seek(0)
        named = [found[1] for line in lines if (found := re.match(r'mtllib\s+"?(.*[^"\s])', line))]
    for name in named:
        places = path.parent / name.replace("\\", "/"), path.with_suffix(".mtl")
        if not any(place.is_file() for place in places):
            note(f"its materials, {name}, are missing, so it is grey.")
