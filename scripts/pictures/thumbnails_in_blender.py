"""The half of `thumbnails` that makes five props, and renders their icons in each look."""

import json
import math
import sys
from pathlib import Path

import bpy

from rushing_place.scene.thumbnails.batch import Batch, models_in
from rushing_place.scene.thumbnails.rendering import render_icons
from rushing_place.scene.thumbnails.style import Style
from scripts.testbed.rendering import Triple

SIDE = 160
WOOD, DARK, GOLD, RED = (0.42, 0.19, 0.06), (0.07, 0.07, 0.09), (0.9, 0.58, 0.1), (0.6, 0.04, 0.04)
CREAM, GREEN = (0.8, 0.72, 0.55), (0.07, 0.3, 0.1)


def save_models(folder: Path) -> None:

    def part(
        shape: str, colour: Triple, place: Triple, size: Triple, tip: float = 0, **more: object
    ) -> None:
        getattr(bpy.ops.mesh, f"primitive_{shape}_add")(location=place, **more)
        made = bpy.context.object
        made.scale, made.rotation_euler.y = size, math.radians(tip)
        bpy.ops.object.transform_apply(location=False)
        made.data.shade_smooth()
        made.data.set_sharp_from_angle(angle=0.6)
        paint = bpy.data.materials.new("Paint")
        paint.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (*colour, 1)
        made.data.materials.append(paint)

    def chest() -> None:
        part("cube", WOOD, (0, 0, -0.4), (1, 0.6, 0.4))
        part("cylinder", WOOD, (0, 0, 0), (0.59, 0.59, 0.99), 90)
        for x in (-0.7, 0.7):
            part("cube", DARK, (x, 0, -0.41), (0.1, 0.65, 0.41))
            part("cylinder", DARK, (x, 0, 0), (0.64, 0.64, 0.099), 90)
        part("cube", GOLD, (0, -0.62, -0.05), (0.15, 0.07, 0.18))

    def toadstool() -> None:
        part("cone", CREAM, (0, 0, -0.6), (1, 1, 0.6), radius1=0.42, radius2=0.26)
        part("uv_sphere", RED, (0, 0, 0.2), (1, 1, 0.55))
        for spot in range(14):
            out, around = 0.25 * math.sqrt(spot + 0.5), spot * 2.4
            height = 0.16 + 0.55 * math.sqrt(1 - out**2)
            place = out * math.cos(around) * 0.96, out * math.sin(around) * 0.96, height
            part("uv_sphere", CREAM, place, (0.13, 0.13, 0.09))

    def fir() -> None:
        part("cylinder", WOOD, (0, 0, -0.4), (0.2, 0.2, 0.5))
        for tier in range(3):
            width = 1 - tier * 0.24
            part("cone", GREEN, (0, 0, 0.3 + tier * 0.55), (width, width, 0.55), vertices=7)

    def sword() -> None:
        def along(distance: float) -> Triple:
            return distance * math.sqrt(0.5), 0, distance * math.sqrt(0.5)

        steel = (0.6, 0.65, 0.7)
        part("cylinder", steel, along(1), (0.2, 0.06, 1), 45, vertices=4)
        part("cone", steel, along(2.2), (0.2, 0.06, 0.2), 45, vertices=4)
        part("cube", GOLD, along(0), (0.5, 0.1, 0.08), 45)
        part("cylinder", RED, along(-0.35), (0.09, 0.09, 0.3), 45)
        part("uv_sphere", GOLD, along(-0.72), (0.16, 0.16, 0.16))

    def idol() -> None:
        part("monkey", GOLD, (0, 0, 0.9), (1, 1, 1))
        part("cone", DARK, (0, 0, -0.1), (1, 1, 0.4), radius1=0.8, radius2=0.3)

    for build in (chest, toadstool, fir, sword, idol):
        bpy.ops.wm.read_homefile(use_empty=True)
        build()
        bpy.ops.wm.save_as_mainfile(filepath=str(folder / f"{build.__name__}.blend"))


def render_rows(folder: Path, backgrounds: dict[str, str]) -> None:

    for look, colour in backgrounds.items():
        style = Style(SIDE, SIDE, look=None if look == "none" else look, background=colour)
        render_icons(**Batch(models_in([folder]), folder / look, style).request())


if __name__ == "__main__":
    save_models(Path(sys.argv[1]))
    render_rows(Path(sys.argv[1]), json.loads(sys.argv[2]))
