"""The inputs that every stylised material has, and the outputs of those that shade themselves."""

from typing import NamedTuple

from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, VectorSocket

from ...blender.names import RP_PAINTED
from ..group import ShaderTree
from ..shared.plain_shader import PlainShader
from ..shared.sockets import as_vector, factor, unless_zero


class Surface(NamedTuple):
    colour: ColorSocket
    alpha: FloatSocket
    emission: ColorSocket
    normal: VectorSocket
    plain: PlainShader


def surface_inputs(tree: ShaderTree) -> Surface:
    colour = tree.inputs.color("Base Colour", (0.8, 0.8, 0.8, 1), "The surface's own colour")
    with tree.panel("Surface", default_closed=True):
        alpha = factor(tree, "Alpha", 1, "0 is invisible")
        emission = tree.inputs.color("Emission", (0, 0, 0, 1), "Light of its own, added on top")
        normal = tree.inputs.vector("Normal", None, "From a normal map", hide_value=True)
    plain = PlainShader(colour, alpha, emission, normal)
    return Surface(colour, alpha, emission, unless_zero(normal, s.Geometry().o.normal), plain)


def unlit_outputs(tree: ShaderTree, surface: Surface, light: VectorSocket) -> None:
    shaded_outputs(tree, surface, light * surface.colour)


def shaded_outputs(tree: ShaderTree, surface: Surface, shaded: VectorSocket) -> None:
    colour = shaded + surface.emission
    shader = s.MixShader(surface.alpha, s.TransparentBSDF(), s.Emission(colour, 1))
    surface.plain.output_with(tree, shader)
    # Cycles adds up AOVs through the clear parts, so a faint card would pass for shade.
    share = surface.alpha * (surface.alpha >= 0.5)
    s.AOVOutput(as_vector(surface.colour).scale(share), aov_name=RP_PAINTED)
    colour >> tree.outputs.color("Colour", description="The shaded colour, without alpha")
