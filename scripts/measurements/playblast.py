"""Measure how well a playblast's marks hold on a character, in the video that it writes, at 720p.

python3 scripts/start.py measurements/playblast FILE.blend RIG [FRAME]...
"""

import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np

from rushing_place.effects.look import Look
from rushing_place.scene.look import apply_look
from scripts.measurements.anchors import MARKS
from scripts.testbed.extension import OPERATORS, enable_extension
from scripts.testbed.holding import compared, dither_dots, marks_of, rig_motion
from scripts.testbed.rendering import set_size
from scripts.testbed.slide import Array


def played(look: Look, frame: int) -> Array:
    """The tone of one frame, read back from its video."""
    scene = bpy.context.scene
    apply_look(scene, look)
    scene.frame_start = scene.frame_end = frame
    with tempfile.TemporaryDirectory() as folder:
        video = str(Path(folder, "take.mp4"))
        OPERATORS.playblast(filepath=video)
        image = bpy.data.images.load(video)
        pixels = np.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)
        bpy.data.images.remove(image)
    return pixels[..., :3] @ (0.299, 0.587, 0.114)


def main(path: str, rig: str, *frames: str) -> None:
    enable_extension()
    print("| Frame | Look | Slide | Tone error | Spacing | Speed |\n|---|---|---|---|---|---|")
    for frame in map(int, frames or ["5"]):
        bpy.ops.wm.open_mainfile(filepath=path)
        scene = bpy.context.scene
        set_size(scene, 1280, 720)
        truth = rig_motion(scene, frame, scene.objects[rig])
        looks = [dither_dots(), *(marks_of(preset, anchor="surface") for preset in MARKS)]
        earlier, later = (
            [played(look, each) for look in (Look.of(), *looks)] for each in (frame - 1, frame)
        )
        for preset, found in zip(["dither", *MARKS], compared(earlier, later, truth), strict=True):
            print(f"| {frame} | `{preset}` |", *(f"{each:.3f} |" for each in found))


if __name__ == "__main__":
    main(*sys.argv[1:])
