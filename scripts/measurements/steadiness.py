"""How much steadier a look is on a moving character with the surface anchor than with the screen's.

    python3 scripts/start.py measurements/steadiness SHOT.blend RIG LOOK... [--frames 6 7]

Each frame is rendered at 720p and 8 samples, and compared with the one before, warped by true
motion, over all that hangs from the rig. The rig is the looks' subject, unless `--no-subject`.
"""

import argparse

import bpy

from rushing_place.effects.look import Look
from rushing_place.effects.presets import load_look
from scripts.measurements.anchors import ENGINES
from scripts.testbed.holding import anchored_to, rig_motion, stroke_error
from scripts.testbed.rendering import set_engine, set_size


def measure(given: argparse.Namespace, frame: int) -> None:
    bpy.ops.wm.open_mainfile(filepath=given.shot)
    scene = bpy.context.scene
    set_size(scene, 1280, 720)
    rig = scene.objects[given.rig]
    truth = rig_motion(scene, frame, rig)
    set_engine(scene, ENGINES[given.engine], 8)
    presets = map(load_look, given.looks)
    looks = [anchored_to(look, anchor) for look in presets for anchor in ("surface", "screen")]
    subject = None if given.no_subject else rig
    plain, *errors = stroke_error(scene, [Look.of(), *looks], frame, truth, subject)
    print(f"| {frame} | no look | {plain:.2f} | | |")
    for name, surface, screen in zip(given.looks, errors[::2], errors[1::2], strict=True):
        print(f"| {frame} | `{name}` | {surface:.2f} | {screen:.2f} | {surface / screen:.2f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shot")
    parser.add_argument("rig")
    parser.add_argument("looks", nargs="+", help="presets, by name or by path")
    parser.add_argument("--frames", nargs="+", type=int, default=[6])
    parser.add_argument("--engine", choices=ENGINES, default="cycles")
    parser.add_argument("--no-subject", action="store_true")
    arguments = parser.parse_args()
    print("| Frame | Look | On the surface | On the screen | Ratio |")
    for number in arguments.frames:
        measure(arguments, number)
