"""The half of `painterly_speed` that times the compositor, and saves the frame that it used."""

import json
import sys
from pathlib import Path

import bpy
from bpy.types import (
    Scene,
)

from rushing_place.demo import build_shot
from rushing_place.effects.look import Look
from scripts.testbed.painterly_filter import RADIUS, filter_alone
from scripts.testbed.rendering import cpu_seconds
from scripts.testbed.saved_passes import saved_frame


def time_in_blender(folder: Path) -> None:

    def best(scene: Scene, rounds: int = 3) -> float:
        return min(cpu_seconds(scene) for _ in range(rounds))

    scene = build_shot("station")[0]
    with saved_frame(scene, 24) as saved:
        peer = saved.through("CompositorNodeKuwahara", Size=RADIUS)
        seconds = {"Blender": best(peer, 1) - best(saved.replay())}
        plain = best(shown := saved.replay(Look.of()))
        shown.render.filepath = str(folder / "frame.png")
        bpy.ops.render.render(write_still=True, scene=shown.name)
        for radius in (RADIUS, 8, 32):
            seconds[f"compositor {radius}"] = best(saved.replay(filter_alone(radius))) - plain
    (folder / "seconds.json").write_text(json.dumps(seconds))


if __name__ == "__main__":
    time_in_blender(Path(sys.argv[1]))
