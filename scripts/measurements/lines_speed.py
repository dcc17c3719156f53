"""The CPU time that `lines`, Freestyle and Line Art each add to a 1080p render of a shot.

measurements/lines_speed SHOT.blend [--samples N] [--rounds N]
"""

import argparse
from collections.abc import Callable

import bpy
from bpy.types import Scene

from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look
from scripts.testbed.line_peers import add_freestyle, add_line_art
from scripts.testbed.rendering import cpu_seconds, set_size

WAYS: dict[str, Callable[[Scene], None]] = {
    "plain": lambda scene: None,
    "lines": lambda scene: apply_look(scene, load_look("lines")),
    "Freestyle": add_freestyle,
    "Line Art": add_line_art,
}


def seconds(shot: str, samples: int | None, way: str) -> float:
    bpy.ops.wm.open_mainfile(filepath=shot)
    scene = bpy.context.scene
    set_size(scene, 1920, 1080)
    scene.cycles.samples = samples or scene.cycles.samples
    WAYS[way](scene)
    return cpu_seconds(scene)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shot")
    parser.add_argument("--samples", type=int)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    rounds = [
        {way: seconds(given.shot, given.samples, way) for way in WAYS} for _ in range(given.rounds)
    ]
    least = {way: min(each[way] for each in rounds) for way in WAYS}
    plain = least.pop("plain")
    print(f"A plain render takes {plain:.2f} s.")
    for way, total in least.items():
        share = (least["lines"] - plain) / (total - plain)
        print(f"{way} adds {total - plain:.2f} s. `lines` adds {share:.2f} of that.")
