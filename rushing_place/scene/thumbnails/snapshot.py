"""Parts of the open file, as they are now, written out for another Blender to render."""

from collections.abc import Sequence
from pathlib import Path

import bpy
from bpy.types import ID, Object, Scene

from ...blender.names import RP_MOMENT, RP_POSES, RP_UNSAVED_PAINT
from ...blender.painted_images import save_painted
from ...blender.scratch import scratch_data
from ...files import writing
from ...truncation import check_compressed_blend
from .batch import Subject
from .rigid_bodies import simulated_poses


def write_snapshot(
    scene: Scene, groups: Sequence[tuple[str, set[Object]]], folder: Path
) -> list[Subject]:
    path, subjects = folder / "snapshot.blend", []
    holders: set[ID] = set()
    moment = scene.frame_current, scene.render.fps, scene.render.fps_base
    painted = save_painted(folder)
    with scratch_data():
        for number, (name, objects) in enumerate(groups):
            holder = bpy.data.collections.new(f"RP Icon {number}")
            holder[RP_MOMENT], holder[RP_UNSAVED_PAINT] = [float(each) for each in moment], painted
            holder[RP_POSES] = simulated_poses(objects)
            for each in objects:
                if each.mode == "EDIT":
                    each.update_from_editmode()
                holder.objects.link(each)
            holders.add(holder)
            subjects.append(Subject(name, [name], str(path), holder.name))
        with writing(path):
            bpy.data.libraries.write(
                str(path), holders, path_remap="ABSOLUTE", fake_user=True, compress=True
            )
            check_compressed_blend(path)
    return subjects
