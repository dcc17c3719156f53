"""How straight and even a line 3 pixels wide is, on a silhouette tilted by 0.06 radians.

python3 scripts/start.py measurements/straightness
"""

import bpy

from scripts.testbed.line_peers import add_freestyle
from scripts.testbed.line_quality import straightness, unevenness
from scripts.testbed.rendering import render
from scripts.testbed.slide import Array
from scripts.testbed.tilted_edge import drawn_line, tilted_edge


def by_freestyle() -> Array:
    scene = tilted_edge("CYCLES")
    white = bpy.data.materials.new("White")
    white.node_tree.nodes["Principled BSDF"].inputs["Emission Strength"].default_value = 1
    scene.view_layers[0].material_override = white
    scene.view_settings.view_transform, scene.render.dither_intensity = "Raw", 0
    add_freestyle(scene, width=3)
    return 1 - render(scene)[:, 20:-20, 0] / 255


if __name__ == "__main__":
    lines = {each: drawn_line(tilted_edge(each), 3) for each in ("CYCLES", "BLENDER_EEVEE")}
    for name, ink in (lines | {"Freestyle": by_freestyle()}).items():
        print(
            f"{name}: straightness {straightness(ink):.3f} px, ink varies by {unevenness(ink):.1%}"
        )
