from typing import NamedTuple

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, VectorSocket

from ..group import ShaderGroup, ShaderTree
from ..lighting.baked import DIMMEST_TINT
from ..lighting.daylight import Daylight
from ..lighting.scene_values import scene_value
from ..shared.sockets import as_vector, brightness, factor, number
from .cel_accents import highlight, rim, shine
from .cel_bands import CelBands
from .cel_light import CelLight
from .cel_shade import raised, warmed
from .head import FaceShading, NeckShading
from .named_lights import MainLight
from .surface import shaded_outputs, surface_inputs

_TOP_BAND = 0.7
"""The light that it adds to the sky's."""


class _Form(NamedTuple):
    normal: VectorSocket
    hidden: FloatSocket
    """1 where it has a shadow of its own."""


class Cel(ShaderGroup):
    """Flat bands of light with a bright rim. Unlit parts lose colour when the power is cut."""

    is_offered = True

    def _form(self, tree: ShaderTree, normal: VectorSocket, light: VectorSocket) -> _Form:
        neck = NeckShading(Normal=normal, Direction=light).o
        return _Form(neck.normal, neck.shadow)

    def _build_group(self, tree: ShaderTree) -> None:
        surface = surface_inputs(tree)
        count = tree.inputs.integer(
            "Bands", 3, "Tones from shade to full light", min_value=2, max_value=16
        )
        softness = factor(tree, "Softness", 0.04, "How gently one band turns into the next")
        full = number(tree, "Full Light", 0.85, "The light that reaches the top band", 0.01, 100)
        others = factor(tree, "Other Lights", 1, "At 0 only the key, or the strongest, counts")
        main = MainLight().o
        normal, hidden = self._form(tree, surface.normal, main.direction)
        with tree.panel("Shade", default_closed=True):
            shade = tree.inputs.color("Shade", (0.8, 0.68, 0.8, 1), "Multiplies the sky's light")
            gain = number(tree, "Shade Brightness", 1, "Multiplies the shade alone", 0, 10)
            warmth = factor(tree, "Skin Warmth", 0, "Turns the shade rosy on the colours of skin")
            tip = "How much the shade takes the colour below, in place of all the above"
            use_own = factor(tree, "Use Shade Colour", 0, tip)
            own = tree.inputs.color("Shade Colour", (0.4, 0.3, 0.45, 1), "A colour or a texture")
            bias = number(tree, "Shade Bias", 0, "Above 0 the shade spreads into the light", -1, 1)
            tip = "Darkens shade that faces down, to keep its form"
            underside = factor(tree, "Underside", 0.35, tip)
            fade = factor(tree, "Fade", 0.9, "The colour that unlit parts lose with the power at 0")
        with tree.panel("Cast Shadows", default_closed=True):
            depth = factor(tree, "Shadows", 1, "The strength of cast shadows")
            cast_colour = tree.inputs.color("Shadow Colour", (1, 1, 1, 1), "Multiplies them")

        day = Daylight().o
        named = {part: main[part] for part in ("Direction", "Distance", "Light", "Number")}
        live = CelLight(Normal=normal, Others=others, Hidden=hidden, **named).o
        lights, openness = _with_baked(tree, live, as_vector(day.tint))
        cut = {"Count": count, "Softness": softness, "Full": full, "Bias": bias, "Shadows": depth}
        bands = CelBands(Main=main.light, Passed=live.passed, **lights, **cut).o
        lower, banded, top = bands.lower, bands.banded, bands.top
        with s.Frame("The sky's light lies under the bands"):
            faces_down = normal.z.map_range(-0.24, -0.26) * lower.map_range(0.1, 0)
            ambient = as_vector(day.ambient_light) * shade
            warm = warmed(ambient, surface.colour, warmth)
            dark = lower.mix.vector(raised(warm, gain, top * _TOP_BAND), ambient)
            light = bands.hue.scale(banded * _TOP_BAND) + dark.scale(
                openness * (1 - faces_down * underside)
            )
        with s.Frame("A shade colour shows as it is by day, and dims with the hour"):
            share = use_own * (1 - lower)
            colour = share.mix.color(surface.colour, own)
            light = share.mix.vector(light, day.has_day.mix.vector((1, 1, 1), day.tint).min(1))
        light = light * bands.in_shadow.mix.vector((1, 1, 1), cast_colour)
        light = light + rim(tree, normal, lower).scale(top)
        gloss = highlight(tree, normal, main.direction).scale((lower * 2).min(1))
        gloss = (
            gloss + shine(tree, normal, as_vector(surface.colour)).scale(lower.mul_add(0.7, 0.3))
        ).scale(top)
        with s.Frame("Power"):
            power = scene_value("power")
            outage = (power.alpha * (1 - power.factor)).clamp()
            loss = outage * fade * (1 - (banded * 2).min(1))
            light = loss.mix.vector(light, brightness(light))
            colour, base = (loss.mix.color(c, brightness(c)) for c in (colour, surface.colour))
        shaded_outputs(tree, surface._replace(colour=base), light.mul_add(colour, gloss))


class CelFace(Cel):
    """Cel for a face, which is shaded as a ball and takes a short shadow from its hair."""

    def _form(self, tree: ShaderTree, normal: VectorSocket, light: VectorSocket) -> _Form:
        with tree.panel("Face", default_closed=True):
            tip = "How much the shade's edge curves. At 0 it runs straight down the face"
            roundness = factor(tree, "Roundness", 0.6, tip)
            length = factor(tree, "Hair Shadow", 0.16, "Its length, in radii of the head")
        given = {"Direction": light, "Roundness": roundness, "Hair Shadow": length}
        neck = super()._form(tree, normal, light)
        face = FaceShading(Normal=neck.normal, **given).o
        return _Form(face.normal, face.shadow.max(neck.hidden))


def _with_baked(
    tree: ShaderTree, live: CelLight.Outputs, tint: VectorSocket
) -> tuple[dict[str, VectorSocket], FloatSocket]:
    """The direct light with and without shadows, and how open the surface is to the sky."""
    with tree.panel("Baked", default_closed=True):
        use = factor(tree, "Use Baked", 0, "How much of the baked light and occlusion to use")
        baked = tree.inputs.color("Baked Light", (0, 0, 0, 1), "Light on white, from a baked map")
        occlusion = factor(tree, "Baked Occlusion", 1, "From a baked map: 1 is open to the sky")
    with s.Frame("Baked light, tinted by the hour"):
        light = tint.max(DIMMEST_TINT) * baked
        names = ("Light", "Unshadowed", "Veiled")
        return {name: use.mix.vector(live[name], light) for name in names}, use.mix.float(
            1, occlusion
        )
