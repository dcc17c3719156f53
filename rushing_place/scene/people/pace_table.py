"""How far a crowd with a keyed pace has come at each time, kept in the file as a mesh of points.

Nodes see only the present frame's pace, and a crowd's place depends on all the frames before.

Each point is a row of two tables. In the first, `RP_SECONDS` holds evenly spaced times, and the
position holds the distance, the strides and the gait's pace at each. In the second, `RP_FOOTING`
holds evenly spaced strides in X and the distance at each in Y, while Z is the
keyed pace at the row's time.
"""

import zlib

import bpy
import numpy as np
from bpy.types import FCurve, Modifier, Object, Scene
from numpy.typing import NDArray

from ...blender.inputs import field_named
from ...blender.keyframes import all_curves, keyed_curves
from ...blender.names import RP_FOOTING, RP_PACE_TABLE, RP_SECONDS
from .attributes import store
from .pacing import SETTLING, Progress, frame_rate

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


def _pace_curve(modifier: Modifier) -> FCurve | None:
    owner, name = field_named(modifier, "pace")
    curves = keyed_curves(modifier.id_data, owner.path_from_id(name))
    return next((each for each in curves if not (each.mute or each.is_empty)), None)


def _frames(scene: Scene, curve: FCurve) -> NDArray[np.floating]:
    """Frames that span both the keys and the shot, with room at each end for the gait to settle."""
    margin = np.ceil(2 * SETTLING * frame_rate(scene)) + 2
    first = np.floor(min(curve.range()[0], scene.frame_start)) - margin
    last = np.ceil(max(curve.range()[1], scene.frame_end)) + margin
    return np.linspace(first, last, min(int(last - first) + 1, _MOST_ROWS))


def _table(progress: Progress) -> Object:
    strides = np.linspace(0, progress.strides[-1], len(progress.strides))
    footing = np.column_stack([strides, progress.distance_at(strides), progress.pace])
    rows = np.column_stack([progress.distance, progress.strides, progress.gait_pace])
    # Count from frame 0, as a crowd with no keys does, so that the first key moves nobody.
    earlier = (rows[1] - rows[0]) * progress.seconds[0] / np.diff(progress.seconds[:2])
    rows[:, :2] += earlier[:2]
    footing[:, :2] += earlier[1::-1]
    mesh = bpy.data.meshes.new(".Crowd Pace")
    mesh.from_pydata(rows, [], [])
    store(mesh, RP_SECONDS, progress.seconds)
    store(mesh, RP_FOOTING, footing)
    return bpy.data.objects.new(".Crowd Pace", mesh)
