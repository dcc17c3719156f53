from nodebpy import shader as s
from nodebpy.builder import FloatSocket, VectorSocket

from ..group import ShaderGroup, ShaderTree
from ..lighting.baked import DIMMEST_TINT
from ..lighting.daylight import Daylight
from ..lighting.scene_values import scene_value
from ..shared.bands import Bands
from ..shared.sockets import as_vector, brightness, factor, number
from .cel_light import CelLight
from .surface import surface_inputs, unlit_outputs

_DIMMEST_SKY = 0.08


class Cel(ShaderGroup):
    """Flat bands of light with a bright rim. Unlit parts lose colour when the power is cut."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        surface = surface_inputs(tree)
        count = tree.inputs.integer(
            "Bands", 3, "Tones from shade to full light", min_value=2, max_value=16
        )
        softness = factor(tree, "Softness", 0.04, "How gently one band turns into the next")
        full = number(tree, "Full Light", 0.85, "The light that reaches the top band", 0.01, 100)
        shade = tree.inputs.color("Shade", (0.8, 0.68, 0.8, 1), "Multiplies the sky's light")
        underside = factor(
            tree, "Underside", 0.35, "Darkens shade that faces down, to keep its form"
        )
        fade = factor(tree, "Fade", 0.9, "The colour that unlit parts lose with the power at 0")

        day = Daylight().o
        tint, ambient = as_vector(day.tint), as_vector(day.ambient_light)
        direct, openness = _with_baked(tree, CelLight(Normal=surface.normal).o.light, tint)
        with s.Frame(
            "Bands up to the sun or moon's strength, then more for lamps that outshine it"
        ):
            sky = brightness(as_vector(day.sun_light) + day.moon_light)
            top = day.has_day.mix.float(1, (sky / 0.8).clamp(_DIMMEST_SKY, 1))
            level = brightness(direct) / full
            lower, upper = (
                Bands(Value=share, Count=count, Softness=softness).o.value
                for share in (level / top, level - top)
            )
            banded = upper.mul_add(1 - top, lower * top)
            hue = (direct + 1e-4).scale(1 / (brightness(direct) + 1e-4))
        with s.Frame("The sky's light lies under the bands"):
            faces_down = surface.normal.z.map_range(-0.24, -0.26) * lower.map_range(0.1, 0)
            openness = openness * (1 - faces_down * underside)
            light = hue.scale(banded * 0.7) + ambient.scale(openness) * shade
        light = light + _rim(tree, surface.normal, lower, top)
        with s.Frame("Power"):
            power = scene_value("power")
            cut = (power.alpha * (1 - power.factor)).clamp()
            loss = cut * fade * (1 - (banded * 2).min(1))
            light = loss.mix.vector(light, brightness(light))
            colour = loss.mix.color(surface.colour, brightness(surface.colour))
        unlit_outputs(tree, surface._replace(colour=colour), light)


def _with_baked(
    tree: ShaderTree, live: VectorSocket, tint: VectorSocket
) -> tuple[VectorSocket, FloatSocket]:
    """The direct light, and how open the surface is to the sky."""
    with tree.panel("Baked", default_closed=True):
        use = factor(tree, "Use Baked", 0, "How much of the baked light and occlusion to use")
        baked = tree.inputs.color("Baked Light", (0, 0, 0, 1), "Light on white, from a baked map")
        occlusion = factor(tree, "Baked Occlusion", 1, "From a baked map: 1 is open to the sky")
    with s.Frame("Baked light, tinted by the hour"):
        return use.mix.vector(live, tint.max(DIMMEST_TINT) * baked), use.mix.float(1, occlusion)


def _rim(
    tree: ShaderTree, normal: VectorSocket, lit: FloatSocket, top: FloatSocket
) -> VectorSocket:
    with tree.panel("Rim", default_closed=True):
        strength = number(tree, "Rim Strength", 0.7, "The light that the rim adds", 0, 10)
        width = factor(tree, "Rim Width", 0.35, "How far the rim reaches in from the edge")
        in_shade = factor(tree, "Rim in Shade", 0.2, "The share of the rim that unlit sides get")
        colour = tree.inputs.color("Rim Colour", (1, 1, 1, 1), "Multiplies the rim's light")
    with s.Frame("Rim"):
        geometry = s.Geometry().o
        edge = normal.dot(geometry.incoming).abs().map_range(width + 0.01, width - 0.01) * (
            width > 0
        )
        with s.Frame("No rim on flat floors and walls, even at a grazing angle"):
            is_flat = geometry.normal.distance(geometry.true_normal) < 1e-4
            is_built = geometry.true_normal.z.abs().ping_pong(0.5) < 1e-3
        side = lit.mul_add(2, in_shade).min(1)
        return as_vector(colour).scale(edge * (1 - is_flat * is_built) * side * strength * top)
