#!/usr/bin/env python3
"""Render the manual's pictures of looks into docs/images.

python scripts/picture_looks.py
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from in_blender import blender_arguments, run_in_blender

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
_SWING = 24  # frames


def render_parts(folder: Path) -> None:
    import bpy
    import numpy as np
    from measuring import moves
    from measuring.rendering import render, set_engine, set_size
    from measuring.saved_passes import saved_frame

    from rushing_place.effects.look import Look, Step
    from rushing_place.effects.presets import load_look, shipped_looks
    from rushing_place.scene.look import apply_look

    def keep(name: str, scene: Any) -> None:
        np.save(folder / name, render(scene)[::-1, :, :3])

    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene: Any = bpy.context.scene
    moves.build_set(scene)
    moves.bending(scene)
    colours = [(0.3, 0.33, 0.2), (0.15, 0.3, 0.55), (0.7, 0.08, 0.05), (0.8, 0.5, 0.08)]
    colours += [(0.05, 0.3, 0.25), (0.6, 0.36, 0.24)]
    meshes = [each for each in scene.objects if each.type == "MESH"]
    for each, colour in zip(meshes, colours, strict=True):
        paint: Any = bpy.data.materials.new("Paint")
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
        for name in shipped_looks():
            keep(f"look-{name}", saved.replay(load_look(name).with_settings(fitted)))

    set_size(scene, 400, 240)
    scene.camera.data.lens = 36
    moves.orbit(scene)
    for anchor in ("screen", "surface"):
        levels = Step.of("levels", black=0.15, white=0.66)
        dots = Step.of("halftone", anchor=anchor, density=48, grain_strength=0)
        apply_look(scene, Look.of(levels, dots, Step.of("outline", width=7, split=0)))
        for frame in range(_SWING):
            scene.frame_set(frame // 2 - 4, subframe=frame % 2 / 2)
            keep(f"{anchor}-{frame}", scene)


def assemble(folder: Path) -> None:
    import numpy as np
    from PIL import Image, ImageDraw

    from rushing_place.effects.presets import shipped_looks

    def labelled(name: str, label: str, window: Any = np.s_[:]) -> Any:
        pixels = np.pad(np.load(folder / f"{name}.npy")[window], ((20, 2), (2, 2), (0, 0)))
        picture = Image.fromarray(pixels)
        drawing = ImageDraw.Draw(picture)
        drawing.fontmode = "1"
        drawing.text((4, 2), label, "white", font_size=14)
        return np.array(picture)

    def one_bit(pixels: Any) -> Any:
        return Image.fromarray(pixels[..., 0] > 127)

    painted = np.load(folder / "look-painterly.npy")[150:570, 240:1040]
    Image.fromarray(painted).save(IMAGES / "painterly.jpg", quality=88)

    names = [name for name in shipped_looks() if name != "painterly"]
    tiles = [labelled(f"look-{name}", name, np.s_[225:525, 420:820]) for name in names]
    tiles += [tiles[0] * 0] * (-len(tiles) % 3)
    sheet = np.vstack([np.hstack(tiles[start : start + 3]) for start in range(0, len(tiles), 3)])
    Image.fromarray(sheet[..., 0]).save(IMAGES / "looks.png", optimize=True)

    anchors = ("screen", "surface")
    frames = [
        one_bit(np.hstack([labelled(f"{each}-{frame}", f"anchor = {each}") for each in anchors]))
        for frame in range(_SWING)
    ]
    frames[0].save(IMAGES / "anchors.gif", append_images=frames[1:], duration=80, loop=0)


if __name__ == "__main__":
    if arguments := blender_arguments():
        render_parts(Path(arguments[0]))
    else:
        with tempfile.TemporaryDirectory() as name:
            if status := run_in_blender(__file__, [name]):
                sys.exit(status)
            assemble(Path(name))
