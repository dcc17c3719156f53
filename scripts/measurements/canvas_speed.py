"""Time a dab on a canvas of the default size, beside writing a 1024 px float image once.

python3 scripts/start.py measurements/canvas_speed

A dab is the ray, the paint, the images' pixels and the scene's update. It leaves out the redraw.
"""

import statistics
import sys
import time
from collections.abc import Callable

import bpy
import numpy as np
from bpy.types import (
    Object,
)

from rushing_place.scene.canvas.box import mask_of
from rushing_place.scene.canvas.store import tile_count
from rushing_place.scene.canvas.strokes import Stroke, paint
from scripts.testbed.extension import OPERATORS, enable_extension

LIMIT = 30  # milliseconds


def milliseconds(work: Callable[[int], object], count: int = 40) -> list[float]:
    times = []
    for turn in range(count):
        start = time.process_time()
        work(turn)
        times.append((time.process_time() - start) * 1000)
    return times


def time_stroke(canvas: Object) -> tuple[list[float], float]:

    scene = bpy.context.scene
    stroke = Stroke(canvas, scene.rp_canvas.radius, scene.rp_canvas.softness)

    def dab(turn: int) -> None:
        above = (turn * 0.3 - 6, turn * 0.2 - 4, 5)
        stroke.lift()
        stroke.reach(scene.ray_cast(bpy.context.evaluated_depsgraph_get(), above, (0, 0, -1))[1][:])
        stroke.show()
        bpy.context.evaluated_depsgraph_get()

    return milliseconds(dab), milliseconds(lambda _: stroke.finish(), 1)[0]


def main() -> int:

    enable_extension()
    bpy.ops.mesh.primitive_plane_add(size=20)
    OPERATORS.add_canvas(size=20)
    OPERATORS.make_paintable(mode="HIDE")
    canvas = bpy.context.object
    image = bpy.data.images.new("Peer", 1024, 1024, float_buffer=True)
    pixels = np.ones(4 * 1024**2, np.float32)
    peer = statistics.median(milliseconds(lambda _: image.pixels.foreach_set(pixels)))

    floor = [(x, y, 0) for x in range(-9, 10, 2) for y in (-9, 9)]
    slowest = 0.0
    print("| Canvas | Tiles | Median dab, ms | Slowest | Over the image's | Ending a stroke, ms |")
    for label, points, radius in [("empty", [], 1), ("floor", floor, 2), ("full", [(0, 0, 0)], 13)]:
        paint(canvas, points, radius)
        times, ending = time_stroke(canvas)
        median, slowest = statistics.median(times), max(slowest, *times)
        print(
            f"| {label} | {tile_count(mask_of(canvas))} | {median:.1f} | {max(times):.1f} "
            f"| {median / peer:.1f} | {ending:.0f} |"
        )
    return int(slowest > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
