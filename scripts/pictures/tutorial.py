"""Render the shot that docs/guides/tutorial.md ends in, in two looks."""

import bpy

from scripts import IMAGES
from scripts.testbed.extension import enable_extension
from scripts.testbed.rendering import render, save_picture, set_engine, set_size
from scripts.testbed.tutorial import build_shot, choose_look


def main() -> None:
    scene = bpy.context.scene
    enable_extension()
    build_shot(scene)
    set_engine(scene, "CYCLES", 8)
    set_size(scene, 800, 450)
    scene.frame_set(54)
    for look, name in (("painterly", "tutorial.jpg"), ("rushing-place", "tutorial-ink.png")):
        choose_look(look)
        save_picture(render(scene), IMAGES / name, quality=80)


if __name__ == "__main__":
    main()
