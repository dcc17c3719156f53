"""Keyed objects, and their poses frame by frame."""

import bpy
import numpy as np
import pytest

from rushing_place.blender.keyframes import slot_curves

FRAMES = range(1, 43)


def poses(scene, obj, frames=FRAMES, subframe=0.0):
    found = []
    for frame in frames:
        scene.frame_set(frame, subframe=subframe)
        graph = bpy.context.evaluated_depsgraph_get()
        shown = obj.evaluated_get(graph)
        own = [each.matrix_world.translation[:] for each in graph.object_instances if each.parent]
        corner = shown.data.vertices[0].co[:] if obj.type == "MESH" and not own else (0, 0, 0)
        found.append(np.ravel([shown.matrix_world.translation[:], corner, *own[:40]]))
    return np.array(found)


def held(smooth, step):
    assert np.abs(np.diff(smooth, axis=0)).max() > 0.01
    return pytest.approx(smooth[np.arange(len(smooth)) // step * step], abs=2e-4)


def slide(owner, path="location", index=0, end=12):
    for frame, value in ((1, 0), (end, 1)):
        if index < 0:
            setattr(owner, path, value)
        else:
            getattr(owner, path)[index] = value
        owner.keyframe_insert(path, index=index, frame=frame)


def linked(block, path):
    bpy.data.libraries.write(str(path), {block})
    kind, name = {"OBJECT": "objects", "COLLECTION": "collections"}[block.id_type], block.name
    bpy.data.batch_remove([*getattr(block, "objects", ()), block])
    with bpy.data.libraries.load(str(path), link=True) as (_, wanted):
        setattr(wanted, kind, [name])
    return getattr(wanted, kind)[0]


def step_sizes(action):
    curves = slot_curves(action, action.slots[0])
    return [modifier.frame_step for curve in curves for modifier in curve.modifiers]
