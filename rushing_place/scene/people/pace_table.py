"""The sum of a crowd's keyed pace, kept in the file as a row of points.

Nodes see only the present frame's pace, and a crowd's place depends on all the frames before.
"""

import zlib
from typing import Any

import bpy
import numpy as np
from bpy.types import Modifier, Scene

from ...blender.inputs import field_named
from ...blender.keyframes import all_curves, keyed_curves
from ...blender.names import RP_FOOTING, RP_PACE_TABLE, RP_SECONDS
from .pacing import SETTLING, Progress, frame_rate

# A row's position is its distance, strides and gait's pace. Its time is in this attribute:
# The same rows hold evenly spaced strides, the distance at each, and the row's keyed pace:
_MOST_ROWS = 20_000


def update_pace_table(scene: Scene, modifier: Modifier) -> None:
    slot = field_named(modifier, "pace_table")
    old, curve = getattr(*slot), _pace_curve(modifier)
    if curve is None and old is None:
        return
    table = None
    if curve:
        frames = _frames(scene, curve)
        seconds, paces = frames / frame_rate(scene), np.array([curve.evaluate(f) for f in frames])
        signature = f"{zlib.crc32(seconds.tobytes() + paces.tobytes()):08x}"
        if old and old.get(RP_PACE_TABLE) == signature:
            return
        # A new one each time, since a copy of the crowd shares the old one.
        table = _table(Progress(seconds, paces))
        table[RP_PACE_TABLE] = signature
    setattr(*slot, table)
    # Setting an input alone does not make Blender look again at what the modifier depends on.
    modifier.node_group = modifier.node_group
    if old and RP_PACE_TABLE in old and not bpy.data.user_map(subset=[old])[old]:
        bpy.data.batch_remove([old, old.data])


def has_unread_pace(modifier: Modifier) -> bool:
    """Whether a driver or an NLA strip changes the pace. The table cannot follow those."""
    owner, name = field_named(modifier, "pace")
    place = modifier.id_data, owner.path_from_id(name)
    return len(all_curves(*place)) > len(keyed_curves(*place))


def _pace_curve(modifier: Modifier) -> Any:
    owner, name = field_named(modifier, "pace")
    curves = keyed_curves(modifier.id_data, owner.path_from_id(name))
    return next((each for each in curves if not (each.mute or each.is_empty)), None)


def _frames(scene: Scene, curve: Any) -> Any:
    """The keys and the shot, with room for the gait to settle at each end."""
    margin = np.ceil(2 * SETTLING * frame_rate(scene)) + 2
    first = np.floor(min(curve.range()[0], scene.frame_start)) - margin
    last = np.ceil(max(curve.range()[1], scene.frame_end)) + margin
    return np.linspace(first, last, min(int(last - first) + 1, _MOST_ROWS))


def _table(progress: Progress) -> Any:
    strides = np.linspace(0, progress.strides[-1], len(progress.strides))
    footing = np.column_stack([strides, progress.distance_at(strides), progress.pace])
    rows = np.column_stack([progress.distance, progress.strides, progress.gait_pace])
    # Count from frame 0, as a crowd with no keys does, so that the first key moves nobody.
    earlier = (rows[1] - rows[0]) * progress.seconds[0] / np.diff(progress.seconds[:2])
    rows[:, :2] += earlier[:2]
    footing[:, :2] += earlier[1::-1]
    mesh: Any = bpy.data.meshes.new(".Crowd Pace")
    mesh.from_pydata(rows, [], [])
    mesh.attributes.new(RP_SECONDS, "FLOAT", "POINT").data.foreach_set("value", progress.seconds)
    mesh.attributes.new(RP_FOOTING, "FLOAT_VECTOR", "POINT").data.foreach_set(
        "vector", footing.ravel()
    )
    return bpy.data.objects.new(".Crowd Pace", mesh)
