from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ...blender.names import RP_SHADE_BIAS
from ..group import ShaderGroup, ShaderTree
from ..lighting.daylight import Daylight
from ..shared.bands import Bands
from ..shared.sockets import as_vector, strength

_DIMMEST_SKY = 0.08


class CelBands(ShaderGroup):
    """Bands up to the sun or moon's strength, then more for lamps that outshine it."""

    class Outputs(SocketAccessor):
        banded: FloatSocket
        lower: FloatSocket
        top: FloatSocket
        hue: VectorSocket
        in_shadow: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        given, give = tree.inputs, tree.outputs
        direct, unshadowed = given.vector("Light"), given.vector("Unshadowed")
        veiled, passed = given.vector("Veiled"), given.float("Passed")
        main = given.vector("Main", description="Its colour, for what only the bias lights")
        count, softness, full, bias, shadows = (
            given.float(name) for name in ("Count", "Softness", "Full", "Bias", "Shadows")
        )

        day = Daylight().o
        sky = strength(as_vector(day.sun_light) + day.moon_light)
        top = day.has_day.mix.float(1, (sky / 0.8).clamp(_DIMMEST_SKY, 1))
        with s.Frame("Red paint takes light away, and green adds it"):
            painted = s.Attribute(attribute_name=RP_SHADE_BIAS).o.vector
            bias = (bias + painted.x - painted.y).clamp(-1, 1)
            gain, lift = (1 - bias.max(0)) / full, bias.min(0) * -top

        def banded(light: VectorSocket) -> list[FloatSocket]:
            level = strength(light).mul_add(gain, lift)
            shares = level / top, level - top
            return [Bands(Value=each, Count=count, Softness=softness).o.value for each in shares]

        with s.Frame("With and without cast shadows"):
            in_open = banded(unshadowed)
            cast = map(passed.mix.float, banded(direct), banded(veiled))
            pairs = zip(in_open, cast, strict=True)
            lower, upper = (shadows.mix.float(*pair) for pair in pairs)
            in_shadow = (1 - lower / in_open[0].max(1e-4)) * (in_open[0] * 8).min(1)
            light = (
                shadows.mix.vector(unshadowed, passed.mix.vector(direct, veiled))
                + main.scale(1e-3)
                + 1e-7
            )
        upper.mul_add(1 - top, lower * top) >> give.float("Banded", description="0 to 1")
        lower >> give.float("Lower", description="0 in shade, and 1 in the sun or moon")
        top >> give.float("Top", description="How strong the sun or moon is")
        light.scale(1 / strength(light)) >> give.vector("Hue")
        in_shadow >> give.float("In Shadow")
