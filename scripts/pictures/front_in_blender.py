"""The half of `front` that renders the harbour: a still in each look, or every frame in turn."""

import sys
from pathlib import Path

import numpy as np

from rushing_place.effects.look import Look
from rushing_place.effects.presets import load_look
from scripts.pictures.harbour import FRAMES, build_harbour
from scripts.testbed.rendering import render, set_size
from scripts.testbed.saved_passes import saved_frame

_FITTED = ["levels.subject_distance=13", "levels.shade_below=0.5"]


def render_frames(folder: Path, height: int, wanted: dict[int, dict[str, str]]) -> None:
    """`wanted` has, for each frame, the files to write and the look of each."""
    scene, boat = build_harbour()
    set_size(scene, height * 16 // 9, height)
    scene.cycles.samples = height // 45
    for frame, files in wanted.items():
        with saved_frame(scene, frame, boat) as saved:
            for file, name in files.items():
                look = Look.of() if name == "plain" else load_look(name).with_settings(_FITTED)
                np.save(folder / file, render(saved.replay(look))[::-1, :, :3])


if __name__ == "__main__":
    _, folder, part, *looks = sys.argv
    if part == "stills":
        render_frames(Path(folder), 540, {1: {name: name for name in ("plain", *looks)}})
    else:
        turns = {n: {f"{n:02}": looks[(n - 1) * len(looks) // len(FRAMES)]} for n in FRAMES}
        render_frames(Path(folder), 360, turns)
