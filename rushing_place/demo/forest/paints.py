"""Materials of brush strokes, for the ground and the sky in each season."""

from typing import Any

import bpy
from bpy.types import Material
from mathutils import Color

from ...blender.tree_builder import TreeBuilder
from ...blender.tree_layout import arrange


def colour(code: str) -> tuple[float, ...]:
    """Linear light, from "#rrggbb"."""
    shown = Color([part / 255 for part in bytes.fromhex(code[1:])])
    return (*shown.from_srgb_to_scene_linear()[:], 1)


def flat(name: str, code: str, *, shade: str = "") -> Material:
    """One unlit colour. With a `shade`, it is lit, and shows that where no light falls."""
    material, builder = _begin(name, code)
    if shade:
        return _finish(material, builder, colour(code), colour(shade))
    return _finish(material, builder, None, colour(code))


def ground(name: str, codes: str, shade: str) -> Material:
    """Drifts of these colours, which `shade` multiplies in shadow."""
    material, builder = _begin(name, codes.split()[1])
    level = builder.math("MULTIPLY_ADD", _streaks(builder, (0.3, 0.8, 0.8)), 2.6, -0.8)
    paint = _ramp(builder, level, codes)
    return _finish(material, builder, paint, builder.vector_math("MULTIPLY", paint, colour(shade)))


def sky(name: str, codes: str, height: float, cloud: str = "") -> Material:
    """These colours from the horizon up to a height, dragged sideways."""
    material, builder = _begin(name, codes.split()[-1])
    position = builder.add("ShaderNodeNewGeometry").outputs["Position"]
    level = builder.vector_math("DOT_PRODUCT", position, (0, 0, 1 / height))
    streaks = _streaks(builder, (0.07, 0.07, 0.26))
    level = builder.math("MULTIPLY_ADD", builder.math("SUBTRACT", streaks, 0.5), -0.9, level)
    paint = _ramp(builder, builder.math("SNAP", level, 0.07), codes)
    if cloud:
        cover = builder.add("ShaderNodeMapRange", {0: streaks, 1: 0.56, 2: 0.6}).outputs[0]
        wires = {0: cover, 6: paint, 7: colour(cloud)}
        paint = builder.add("ShaderNodeMix", wires, data_type="RGBA").outputs[2]
    return _finish(material, builder, None, paint)


def _streaks(builder: TreeBuilder, scale: tuple[float, float, float]) -> Any:
    position = builder.add("ShaderNodeNewGeometry").outputs["Position"]
    wires = {0: builder.vector_math("MULTIPLY", position, scale), "Scale": 1, "Detail": 2}
    return builder.add("ShaderNodeTexNoise", wires | {"Roughness": 0.6}).outputs[0]


def _ramp(builder: TreeBuilder, level: Any, codes: str) -> Any:
    node, each = builder.add("ShaderNodeValToRGB", {0: level}), codes.split()
    stops = node.color_ramp.elements
    stops.remove(stops[1])
    for at, code in enumerate(each):
        (stops.new(at / (len(each) - 1)) if at else stops[0]).color = colour(code)
    return node.outputs[0]


def _begin(name: str, code: str) -> tuple[Material, TreeBuilder]:
    material: Any = bpy.data.materials.new(name)
    material.diffuse_color, material.cycles.emission_sampling = colour(code), "NONE"
    material.node_tree.nodes.clear()
    return material, TreeBuilder(material.node_tree)


def _finish(material: Material, builder: TreeBuilder, lit: Any, unlit: Any) -> Material:
    surface = builder.add("ShaderNodeEmission", {0: unlit}).outputs[0]
    if lit is not None:
        diffuse = builder.add("ShaderNodeBsdfDiffuse", {0: lit}).outputs[0]
        surface = builder.add("ShaderNodeAddShader", {0: diffuse, 1: surface}).outputs[0]
    builder.add("ShaderNodeOutputMaterial", {"Surface": surface})
    arrange(builder.tree)
    return material
