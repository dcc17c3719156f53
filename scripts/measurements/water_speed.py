"""Time edits in a field of 500 rocks of 4,608 faces each, without water and with it.

python3 scripts/start.py measurements/water_speed
"""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import bpy

from rushing_place.scene.elements.water import add_water
from rushing_place.scene.elements.water_shore import follow_scene


def add_rocks() -> list[bpy.types.Object]:
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.mesh.primitive_uv_sphere_add(segments=96, ring_count=48, location=(500, 0, 50))
    rocks = [bpy.data.objects.new("Rock", bpy.context.object.data) for _ in range(500)]
    for index, rock in enumerate(rocks):
        rock.location = (index % 25 * 3 - 36, index // 25 * 3 - 30, 0)
        bpy.context.collection.objects.link(rock)
    return rocks


def nudge(obj: bpy.types.Object) -> None:
    obj.location.x += 0.01


def milliseconds(edit: Callable[[], None]) -> float:
    """Of CPU, for the edit and the update that follows it. The median of five."""
    taken = []
    for _ in range(5):
        bpy.context.view_layer.update()
        start = time.process_time()
        edit()
        bpy.context.view_layer.update()
        taken.append(time.process_time() - start)
    return median(taken) * 1000


if __name__ == "__main__":
    rocks = add_rocks()
    edits = {
        "Moving a rock far from the water": partial(nudge, rocks[0]),
        "Moving a rock in the water": partial(nudge, rocks[262]),
        "Checking the list of rocks, after any edit": partial(follow_scene, bpy.context.scene),
    }
    dry = [milliseconds(edit) for edit in edits.values()]
    add_water(bpy.context.scene)
    print("| Edit | Without water, ms | With it, ms | Ratio |")
    for (name, edit), before in zip(edits.items(), dry, strict=True):
        after = milliseconds(edit)
        print(f"| {name} | {before:.1f} | {after:.1f} | {after / before:.1f} |")
