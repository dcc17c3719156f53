"""One text for all that decides the pictures of a scene as it is now, saved or not."""

import hashlib
import tempfile
import uuid
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image, Scene

from ...blender.originals import keeping_frame
from ...files import writing
from ...truncation import Truncated
from .blend_digest import blend_digest
from .check import picture_files
from .files import paths_in
from .reach import possibly_used, really_used
from .simulations import simulations_in


def can_resume(scene: Scene) -> bool:
    """In a simulation with no bake, each frame follows from the last, so none can be skipped."""
    return all(each.is_baked() for each in simulations_in(really_used(scene)))


def scene_fingerprint(scene: Scene) -> str:
    """The range of frames and the selection do not count."""
    if not can_resume(scene):
        return uuid.uuid4().hex
    for obj in [each for each in scene.objects if each.mode == "EDIT"]:
        obj.update_from_editmode()
    facts: list[object] = [bpy.app.version[:2], _data_digest(scene)]
    facts += sorted((name, _status(path)) for name, path in picture_files(scene))
    # The sidebar renders the sequencer too, as Blender does.
    strips = paths_in([scene], {"SKIP_PACKED", "SKIP_WEAK_REFERENCES"}).get(scene, [])
    facts += [_status(path) for path in strips if path.is_file()]
    painted = [each for each in possibly_used(scene) if isinstance(each, Image) and each.is_dirty]
    facts += sorted((each.name_full, _pixel_digest(each)) for each in painted)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def _data_digest(scene: Scene) -> str:
    with keeping_frame(scene), tempfile.TemporaryDirectory() as folder:
        scene.frame_set(1)  # Animated values are written as they are on the current frame.
        path = Path(folder, "scene.blend")
        with writing(path):
            try:
                bpy.data.libraries.write(str(path), {scene}, compress=False)
            except OSError:  # The cause that Blender gives is of some earlier call.
                raise Truncated from None
            return blend_digest(path.read_bytes())


def _status(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return -1, -1
    return status.st_size, status.st_mtime_ns


def _pixel_digest(image: Image) -> str:
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    return hashlib.sha256(pixels.tobytes()).hexdigest()
