#!/usr/bin/env python3
"""Render the shot that docs/tutorial.md ends in, in two looks."""

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from in_blender import enter_blender

if __name__ == "__main__":
    enter_blender(__file__)

import bpy
from measuring.rendering import render, save_picture, set_engine, set_size
from measuring.tutorial import build_shot, choose_look

IMAGES = Path(__file__).parents[1] / "docs/images"


def main() -> None:
    scene: Any = bpy.context.scene
    build_shot(scene)
    set_engine(scene, "CYCLES", 8)
    set_size(scene, 800, 450)
    scene.frame_set(54)
    for look, name in (("painterly", "tutorial.jpg"), ("rushing-place", "tutorial-ink.png")):
        choose_look(look)
        save_picture(render(scene), IMAGES / name, quality=80)


if __name__ == "__main__":
    main()
