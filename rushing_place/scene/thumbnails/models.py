"""Opening a model in place of the open file. Its scripts are never run."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import bpy

from ...errors import UserError
from ...messages import note
from .batch import FORMATS, Subject
from .gathering import rendered_in
from .snapshot import MOMENT, restore_painted


class Model(NamedTuple):
    objects: set[Any]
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
            restore_painted(bpy.data.collections[subject.collection])
        holder: Any = bpy.data.collections[subject.collection]
        model = Model(set(holder.objects), *holder[MOMENT])
    # Dimmed and not deleted, since they may be parents, or lie deep inside instances.
    for light in bpy.data.lights:
        light.animation_data_clear()
        light.energy = 0  # type: ignore[attr-defined]
    return model


def _whole_file() -> Model:
    context: Any = bpy.context
    scene = context.scene
    for library in bpy.data.libraries:
        if library.is_missing:
            raise UserError(f"it links {library.filepath}, which is missing.")
    if scene.objects:
        objects = rendered_in(context.view_layer.layer_collection)
    else:  # A library of assets may have them in no scene.
        objects = {each for each in bpy.data.objects if not each.library}
    return Model(objects, scene.frame_current, scene.render.fps, scene.render.fps_base)


def _read(path: Path) -> None:
    kind = path.suffix.lower()
    if not path.is_file():
        raise UserError("there is no such file.")
    if kind not in FORMATS:
        raise UserError(f"a model's name ends in one of {' '.join(FORMATS)}.")
    operators: Any = bpy.ops
    try:
        if kind == ".blend":
            operators.wm.open_mainfile(filepath=str(path), load_ui=False, use_scripts=False)
            return
        operators.wm.read_homefile(use_empty=True, use_factory_startup=True)
        if kind == ".obj":
            operators.wm.obj_import(filepath=str(path))
            _note_lost_materials(path)
        elif kind == ".fbx":
            operators.wm.fbx_import(filepath=str(path))
        else:
            operators.import_scene.gltf(
                filepath=str(path), disable_bone_shape=True, import_pack_images=False
            )
    except RuntimeError as error:
        raise UserError(f"it cannot be read ({cause_of(error).replace(str(path), path.name)}).") from None


def cause_of(error: Exception) -> str:
    """An operator's error may be a whole traceback, which ends with the cause."""
    lines = [line for line in str(error).splitlines() if line.strip() and "Location:" not in line]
    return (lines or [type(error).__name__])[-1].removeprefix("Error: ").strip(". ")


def _note_lost_materials(path: Path) -> None:
    """Blender's importer goes on without them, and tells no script."""
    with path.open(encoding="utf-8", errors="replace") as lines:
        named = [found[1] for line in lines if (found := re.match(r'mtllib\s+"?(.*[^"\s])', line))]
    for name in named:
        places = path.parent / name.replace("\\", "/"), path.with_suffix(".mtl")
        if not any(place.is_file() for place in places):
            note(f"its materials, {name}, are missing, so it is grey.")
