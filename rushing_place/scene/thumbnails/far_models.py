"""Models at survey coordinates, where Blender's numbers are as much as half a metre apart."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Vector

from ...blender.objects import instanced
from ...blender.originals import changed
from .survey import Points

_FAR = 1000  # times the model's size
_FAR_IN_FILE = 10_000
_CACHED_IN_PLACE = {"CLOTH", "SOFT_BODY"}


def is_far(points: Points) -> bool:
    return bool(len(points) and np.abs(points[0]).max() > _FAR * np.ptp(points, axis=0).max())


def bring_near(undo: ExitStack, objects: set[Object], place: Points) -> None:
    """Move this place to the origin, by a parent, which keys and constraints cannot undo."""
    if any(each.type in _CACHED_IN_PLACE for obj in objects for each in obj.modifiers):
        return  # Their baked points would stay behind.
    carrier = bpy.data.objects.new("Carrier", None)
    carrier.location = shift = -Vector(place.tolist())
    sources = {each for obj in bpy.data.objects if (each := instanced(obj))}
    # An instance places its objects itself, so they move only if they also show outside it.
    staying = {each for each in sources if objects.isdisjoint(each.all_objects)}
    for each in sources - staying:
        undo.callback(setattr, each, "instance_offset", each.instance_offset[:])
        each.instance_offset += shift
    left = {obj for each in staying for obj in each.all_objects}
    for obj in bpy.data.objects:
        if (
            obj.parent is None
            and obj not in left
            and obj not in (carrier, bpy.context.scene.camera)
        ):
            undo.enter_context(changed(obj, parent=carrier))


def import_obj(path: Path) -> None:
    """The file's own numbers are exact, so far ones are brought near before Blender rounds them."""
    bpy.ops.wm.obj_import(filepath=str(path))
    if max(map(abs, start := _first_vertex(path)), default=0) < _FAR_IN_FILE:
        return
    # The materials stay, since they were read beside their textures.
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes])
    with tempfile.TemporaryDirectory() as folder:
        near = Path(folder, path.name)
        with path.open("rb") as lines, near.open("wb") as copy:
            copy.writelines(_shifted(line, start) for line in lines)
        bpy.ops.wm.obj_import(filepath=str(near), mtl_name_collision_mode="REFERENCE_EXISTING")


def _first_vertex(path: Path) -> list[float]:
    with path.open("rb") as lines:
        return next(filter(None, map(_position, lines)), [])


def _position(line: bytes) -> list[float]:
    words = line.split()
    try:
        return [float(words[at]) for at in (1, 2, 3)] if words[0] == b"v" else []
    except (ValueError, IndexError):
        return []


def _shifted(line: bytes, start: list[float]) -> bytes:
    if not (place := _position(line)):
        return line
    near = (b"%.9g" % (a - b) for a, b in zip(place, start, strict=True))
    return b" ".join((b"v", *near, *line.split()[4:])) + b"\n"
