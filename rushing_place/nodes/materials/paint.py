from nodebpy import shader as s
from nodebpy.builder import ColorSocket
from nodebpy.types import InputVector

from ..group import ShaderGroup, ShaderTree
from ..lighting.daylight import Daylight
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import factor, number
from .lamp import sky_light
from .patches import Patches, patch_inputs
from .surface import surface_inputs


class Paint(ShaderGroup):
    """A lit surface in flat strokes of a brush, each of a slightly different colour."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        surface = surface_inputs(tree)
        with tree.panel("Surface"):
            roughness = factor(tree, "Roughness", 0.6, "0 is glossy")
            metallic = factor(tree, "Metallic", 0, "1 is bare metal")
            specular = factor(tree, "Specular", 0.2, "How much light the paint reflects as gloss")
        patch = Patches(Normal=surface.normal, **patch_inputs(tree)).o

        with tree.panel("Colour by Object", default_closed=True), s.Frame("By object"):
            random = s.WhiteNoiseTexture(w=s.ObjectInfo().o.random, noise_dimensions="1D").o.color
            colour = _scattered(tree, "Object", surface.colour, random, (0.012, 0.08, 0.08))
        with tree.panel("Colour by Direction", default_closed=True), s.Frame("By direction"):
            tip = "What patches gain as they face the sun or moon, and lose as they face away"
            defaults = {"Warmth": 0.35, "Hue": 0, "Saturation": -0.08, "Value": 0.1}
            shifts = {
                name: number(tree, f"Sun {name}", defaults[name], tip, -1, 1) for name in defaults
            }
            day = Daylight().o
            facing = patch.normal.dot(sky_light(day)[0])
            shifts["Warmth"] = shifts["Warmth"] * (1 - day.night)
            colour = ShiftColour(Colour=colour, Amount=facing, **shifts).o.colour
        with tree.panel("Colour by Patch", default_closed=True), s.Frame("By patch"):
            colour = _scattered(tree, "Patch", colour, patch.random, (0.014, 0.1, 0.16))

        shader = s.PrincipledBSDF(
            base_color=s.VectorMath.minimum(colour, (1, 1, 1)).o.vector,
            roughness=roughness,
            metallic=metallic,
            specular_ior_level=specular,
            alpha=surface.alpha,
            normal=patch.normal,
            emission_color=surface.emission,
            emission_strength=1,
        )
        surface.plain.finish(roughness, metallic)
        surface.plain.output_with(tree, shader)


def _scattered(
    tree: ShaderTree,
    name: str,
    colour: ColorSocket,
    random: InputVector,
    defaults: tuple[float, ...],
) -> ColorSocket:
    """Shift hue, saturation and value by three random numbers, and add an input to limit each."""
    signed = s.VectorMath.multiply_add(random, (2, 2, 2), (-1, -1, -1)).o.vector
    shifts = {}
    for part, default, roll in zip(("Hue", "Saturation", "Value"), defaults, signed, strict=True):
        tip = f"The most that each {name.lower()}'s {part.lower()} strays"
        shifts[part] = factor(tree, f"{name} {part}", default, tip) * roll
    return ShiftColour(Colour=colour, **shifts).o.colour
