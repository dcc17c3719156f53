"""Sheets of paper, each towed by one point round a whirlwind and free to tumble and bend."""

import numpy as np
from bpy.types import Collection, Object, Scene

from ...blender.inputs import checked_inputs, write_inputs
from ...blender.names import RP_TOW
from ...blender.units import metre
from ...errors import UserError
from ..library import node_group
from ..people.attributes import store
from ..people.materials import plain_material
from ..people.shapes import Point
from .baking import PINS, add_cloth, bake, check_frames
from .strips import add_smoothing, add_strips

MOST_SHEETS = 1000
_TOWING = 0.4  # the pin weight of the one point by which a sheet is towed
_A4 = 0.21, 0.297
_COLUMNS, _ROWS = 4, 5


def add_paper(
    scene: Scene,
    collection: Collection,
    count: int = 40,
    *,
    location: Point = (0, 0, 0),
    **values: object,
) -> Object:
    """Add paper that flies above a place, and bake it. `values` are the Whirl modifier's."""
    if not 1 <= count <= MOST_SHEETS:
        raise UserError(f"There can be from 1 to {MOST_SHEETS} sheets, not {count}.")
    check_frames(scene)
    group = node_group("whirl")
    checked_inputs(group, values)
    across, along = (
        np.linspace(-0.5, 0.5, n) * size for n, size in zip((_COLUMNS, _ROWS), _A4, strict=True)
    )
    grid = np.array([[(x, y, 0) for x in across] for y in along])
    pile = [grid + np.array([0, 0, 0.002 + 0.0006 * (count - number)]) for number in range(count)]
    paper = add_strips(collection, "Paper", pile, plain_material("Paper"))
    paper.location, paper.scale = location[:], (metre(scene),) * 3
    paper.vertex_groups.new(name=PINS).add(range(len(paper.data.vertices)), 1, "REPLACE")
    tow = np.zeros((count, _ROWS, _COLUMNS))
    tow[:, 1, 1] = _TOWING
    store(paper.data, RP_TOW, tow.ravel())
    whirl = paper.modifiers.new("Whirl", "NODES")
    whirl.node_group = group
    write_inputs(whirl, {"lift_off": scene.frame_start, **values})
    add_cloth(scene, paper, stiffness=0.35, gravity=0.1)
    add_smoothing(paper)
    bake(scene, paper)
    return paper
