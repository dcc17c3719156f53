"""Grey materials that render without noise at one sample.

Cycles is noisy wherever it has to choose between lights. So each surface gets one real light at
most, and the pools under a row of lamps are painted into the material by position.
"""

from typing import Any, NamedTuple

import bpy
from bpy.types import Material, NodeSocket, NodeTree
from mathutils import Color

# The darkest that a surface gets. Looks read this tone as solid ink.
SHADOW = 0.1


class Pools(NamedTuple):
    """A row of soft ovals of light along Y."""

    centre: tuple[float, float, float]
    radii: tuple[float, float, float]
    spacing: float
    core: float  # the share of each radius that is fully lit


class Glow(NamedTuple):
    """Soft light from a place, which casts no shadows. It repeats along Y."""

    place: tuple[float, float, float]
    reach: float
    spacing: float = 100


def linear(tone: float) -> float:
    """The amount of light that is displayed as this tone."""
    return Color((tone, tone, tone)).from_srgb_to_scene_linear().r


def glowing(
    name: str, tone: float, *, pools: Pools | None = None, dark: float = SHADOW
) -> Material:
    """Shows its tone whatever the lighting, fading to `dark` outside the pools."""
    material, tree, surface = _new_material(name, tone)
    strength = _pooled(tree, pools, linear(dark), linear(tone)) if pools else linear(tone)
    tree.links.new(_node(tree, "ShaderNodeEmission", -200, (1, 1, 1, 1), strength), surface)
    return material


def matte(name: str, tone: float, *, pools: Pools | None = None, dark: float = SHADOW) -> Material:
    """Takes light and shadow: `tone` is its colour and `dark` what it shows when unlit."""
    material, tree, surface = _new_material(name, tone)
    colour = _pooled(tree, pools, 0, linear(tone)) if pools else material.diffuse_color
    diffuse = _node(tree, "ShaderNodeBsdfDiffuse", -400, colour)
    fill = _node(tree, "ShaderNodeEmission", -400, (1, 1, 1, 1), linear(dark), y=-200)
    tree.links.new(_node(tree, "ShaderNodeAddShader", -200, diffuse, fill), surface)
    return material


def soft(name: str, tone: float, shade: tuple[float, float], glow: Glow) -> Material:
    """Matte, with form in its shade, which is between two tones: away from the glow, and in it."""
    material, tree, surface = _new_material(name, tone)
    offset = _offset_from_nearest(tree, glow.place, glow.spacing)
    away = _node(tree, "ShaderNodeVectorMath", -1200, offset, operation="NORMALIZE")
    normal = tree.nodes["Geometry"].outputs["Normal"]
    cosine = _node(tree, "ShaderNodeVectorMath", -1000, away, normal, operation="DOT_PRODUCT")
    facing = _node(tree, "ShaderNodeMapRange", -800, cosine, 0.7, -0.8, 0, 1)
    distance = _node(tree, "ShaderNodeVectorMath", -1000, offset, y=-300, operation="LENGTH")
    near = _node(tree, "ShaderNodeMapRange", -800, distance, 0, glow.reach, 1, 0, y=-300)
    share = _node(tree, "ShaderNodeMath", -620, facing, near, operation="MULTIPLY")
    root = _node(tree, "ShaderNodeMapRange", -460, share, 0, 1, *[linear(t) ** 0.5 for t in shade])
    light = _node(tree, "ShaderNodeMath", -300, root, root, operation="MULTIPLY")
    fill = _node(tree, "ShaderNodeEmission", -140, (1, 1, 1, 1), light)
    diffuse = _node(tree, "ShaderNodeBsdfDiffuse", -140, material.diffuse_color, y=200)
    tree.links.new(_node(tree, "ShaderNodeAddShader", 20, diffuse, fill), surface)
    tree.nodes["Output"].location.x = 200
    return material


def _new_material(name: str, tone: float) -> tuple[Material, NodeTree, NodeSocket]:
    material: Any = bpy.data.materials.new(name)
    material.diffuse_color = (linear(tone), linear(tone), linear(tone), 1)
    material.cycles.emission_sampling = "NONE"
    tree = material.node_tree
    tree.nodes.clear()
    output = tree.nodes.new("ShaderNodeOutputMaterial")
    output.name = "Output"
    return material, tree, output.inputs["Surface"]


def _offset_from_nearest(tree: NodeTree, first: tuple[float, ...], spacing: float) -> NodeSocket:
    """To the surface from the nearest of a row of places along Y."""
    position = _node(tree, "ShaderNodeNewGeometry", -1800, name="Geometry")
    offset = _node(tree, "ShaderNodeVectorMath", -1600, position, first, operation="SUBTRACT")
    cell = (100, spacing / 2, 100)
    bounds = (cell, [-extent for extent in cell])
    return _node(tree, "ShaderNodeVectorMath", -1400, offset, *bounds, operation="WRAP")


def _pooled(tree: NodeTree, pools: Pools, outside: float, inside: float) -> NodeSocket:
    nearest = _offset_from_nearest(tree, pools.centre, pools.spacing)
    scaled = _node(tree, "ShaderNodeVectorMath", -1200, nearest, pools.radii, operation="DIVIDE")
    distance = _node(tree, "ShaderNodeVectorMath", -1000, scaled, operation="LENGTH")
    # Fading the square root and squaring it again is even to the eye.
    fade = (pools.core, 1, inside**0.5, outside**0.5)
    root = _node(tree, "ShaderNodeMapRange", -800, distance, *fade)
    return _node(tree, "ShaderNodeMath", -600, root, root, operation="MULTIPLY")


def _node(
    tree: NodeTree, kind: str, x: float, *inputs: Any, y: float = 0, **settings: str
) -> NodeSocket:
    """Add a node, fill its first inputs with links or values, and return its first output."""
    node = tree.nodes.new(kind)
    node.location = (x, y)
    for setting, choice in settings.items():
        setattr(node, setting, choice)
    sockets: list[Any] = list(node.inputs)
    for socket, value in zip(sockets, inputs, strict=False):
        if isinstance(value, NodeSocket):
            tree.links.new(value, socket)
        else:
            socket.default_value = value
    return next(output for output in node.outputs if output.enabled)
