"""The half of `looks` that renders: each look, and a swing of the camera with each anchor."""

import sys
from pathlib import Path

import bpy
import numpy as np
from bpy.types import (
    Scene,
)

from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look
from scripts.testbed import moves
from scripts.testbed.rendering import render, set_engine, set_size
from scripts.testbed.saved_passes import saved_frame


def render_parts(folder: Path, swing: int, looks: list[str]) -> None:

    def keep(name: str, scene: Scene) -> None:
        np.save(folder / name, render(scene)[::-1, :, :3])

    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    moves.build_set(scene)
    moves.bending(scene)
    colours = [(0.3, 0.33, 0.2), (0.15, 0.3, 0.55), (0.7, 0.08, 0.05), (0.8, 0.5, 0.08)]
    colours += [(0.05, 0.3, 0.25), (0.6, 0.36, 0.24)]
    meshes = [each for each in scene.objects if each.type == "MESH"]
    for each, colour in zip(meshes, colours, strict=True):
        paint = bpy.data.materials.new("Paint")
        paint.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (*colour, 1)
        each.data.materials.clear()
        each.data.materials.append(paint)
    meshes[-1].data.shade_smooth()
    scene.cycles.max_bounces = 1
    set_engine(scene, "CYCLES", 16)
    fitted = ["levels.black=0.12", "levels.white=0.72"]

    set_size(scene, 1280, 720)
    scene.camera.data.lens = 17
    with saved_frame(scene, 4) as saved:
        for name in looks:
            keep(f"look-{name}", saved.replay(load_look(name).with_settings(fitted)))

    set_size(scene, 400, 240)
    scene.camera.data.lens = 36
    moves.orbit(scene)
    for anchor in ("screen", "surface"):
        levels = Step.of("levels", black=0.15, white=0.66)
        dots = Step.of("halftone", anchor=anchor, density=48, grain_strength=0)
        apply_look(scene, Look.of(levels, dots, Step.of("outline", width=7, split=0)))
        for frame in range(swing):
            scene.frame_set(frame // 2 - 4, subframe=frame % 2 / 2)
            keep(f"{anchor}-{frame}", scene)


if __name__ == "__main__":
    render_parts(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
