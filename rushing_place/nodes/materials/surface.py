"""What a material takes from the object's own, and how an unlit one gives its picture out."""

from typing import Any, NamedTuple

from nodebpy import shader as s

from ..shared.sockets import factor, unless_zero


class Surface(NamedTuple):
    colour: Any
    alpha: Any
    emission: Any
    normal: Any


def surface_inputs(tree: Any) -> Surface:
    colour = tree.inputs.color("Base Colour", (0.8, 0.8, 0.8, 1), "The surface's own colour")
    with tree.panel("Surface", default_closed=True):
        alpha = factor(tree, "Alpha", 1, "0 is invisible")
        emission = tree.inputs.color("Emission", (0, 0, 0, 1), "Light of its own, added on top")
        normal = tree.inputs.vector("Normal", None, "From a normal map", hide_value=True)
    return Surface(colour, alpha, emission, unless_zero(normal, s.Geometry().o.normal))


def give_unlit(tree: Any, surface: Surface, light: Any) -> None:
    colour = light.mul_add(surface.colour, surface.emission)
    shader = s.MixShader(surface.alpha, s.TransparentBSDF(), s.Emission(colour, 1))
    shader >> tree.outputs.shader("Shader")
    colour >> tree.outputs.color("Colour", description="The shaded colour, without alpha")
