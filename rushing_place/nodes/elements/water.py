import math
from typing import NamedTuple

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, VectorSocket
from nodebpy.types import InputFloat

from ...blender.names import RP_WATER, RP_WATER_UV_SIZE
from ...scene.elements.water_shore import OPEN_WATER
from ..group import ShaderGroup, ShaderTree
from ..lighting.clock import Clock
from ..lighting.daylight import Daylight
from ..materials.lamp import sky_light
from ..shared.bands import Bands
from ..shared.plain_shader import PlainShader
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import as_vector, factor, number
from ..shared.warp import Warp
from .water_foam import WaterFoam, foam_inputs

_LIT_SHARE = 0.55
"""The share of the colour that is diffuse. The rest is emitted, tinted by the time of day."""
_IOR = 1.12


class _Ripples(NamedTuple):
    tilt: VectorSocket  # flat within each band, about -0.5 to 0.5 in X and Y
    crest: FloatSocket  # fine streaks, about -1 to 1


class Water(ShaderGroup):
    """Water in bands of depth and refraction, which flows along its UVs and foams at the shore."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        shallow = tree.inputs.color("Shallows", (0.06, 0.62, 0.52, 1), "The colour at the shore")
        deep = tree.inputs.color("Deeps", (0.004, 0.1, 0.3, 1), "The colour of open water")
        full = number(tree, "Depth", 1.6, "Metres of water that give the deep colour", 0.001, 100)
        count = tree.inputs.integer("Bands", 5, "Steps of depth", min_value=2, max_value=16)
        clarity = factor(tree, "Clarity", 0.7, "How much of the bed shows in the shallows")

        plain = PlainShader(deep)
        day, geometry = Daylight().o, s.Geometry().o
        with s.Frame("What the Water Shore modifier measured, or else open water"):
            measures = s.Attribute(attribute_name=RP_WATER).o.vector
            shore, depth, _ = measures.z.mix.vector((OPEN_WATER,) * 3, measures)
        with tree.panel("Flow", default_closed=True), s.Frame("Flow"):
            place, time = _flowing(tree)
        with tree.panel("Ripples", default_closed=True), s.Frame("Ripples"):
            ripples = _ripples(tree, place, time)
            bend = factor(tree, "Refraction", 0.5, "How far each band shifts what lies under it")
            bent = ripples.tilt.scale(bend)
        with s.Frame("Colour by depth, as each band refracts it"):
            sunk = (depth / full).min(1.5) ** 0.7 * bent.x.mul_add(0.5, 1)
            level = Bands(Value=sunk * 0.85, Count=count, Softness=0.03).o.value
            hues = level.mix.color(*(s.Gamma(colour, 0.5) for colour in (shallow, deep)))
            shifts: dict[str, InputFloat] = {
                "Hue": -0.018,
                "Value": 0.3,
                "Amount": ripples.tilt.x + ripples.tilt.y * 0.4,
            }
            body = as_vector(ShiftColour(Colour=s.Gamma(hues, 2), **shifts).o.colour)
            clear = clarity * (1 - level) ** 2
        with tree.panel("Foam", default_closed=True), s.Frame("Foam"):
            white = tree.inputs.color("Foam", (0.92, 0.97, 0.97, 1), "The foam's colour")
            foam = WaterFoam(Shore=shore, Place=place, Time=time, **foam_inputs(tree)).o.foam
        with tree.panel("Light", default_closed=True), s.Frame("Sky and sparkle"):
            normal = (ripples.tilt.scale(0.16) + geometry.normal).normalize()
            sky, sheen, sparkle = _reflected(tree, day, normal, ripples.crest)
            mirror = factor(tree, "Mirror", 0.3, "The share of reflection that shows objects")
        with s.Frame("Layers, from the top: foam, reflection, the water's own colour, the bed"):
            bare = 1 - foam
            under = bare * (1 - sheen)
            paint = as_vector(white).scale(foam) + body.scale(under * (1 - clear))
            glow = paint.scale(1 - _LIT_SHARE) * day.tint
            glow = glow + (sky.scale(sheen * (1 - mirror)) + sparkle).scale(bare)
            through = as_vector(s.Gamma(shallow, 0.35)).scale(under * clear)
            gloss = s.GlossyBSDF(bare * sheen * mirror, 0.12, normal=normal)
        with s.Frame("The bed"):
            seen, refracted = _bed(through, (bent + geometry.normal).normalize())
        surface = s.AddShader(
            s.AddShader(s.DiffuseBSDF(paint.scale(_LIT_SHARE)), s.Emission(glow + seen, 1)),
            s.AddShader(gloss, refracted),
        )
        with s.Frame("Light passes, so the bed is lit"):
            path = s.LightPath().o
            is_seen = path.is_camera_ray.max(path.is_glossy_ray * path.is_reflection_ray)
        plain.output_with(tree, s.MixShader(is_seen, s.TransparentBSDF(), surface))


def _flowing(tree: ShaderTree) -> tuple[VectorSocket, FloatSocket]:
    """A place in metres that drifts with the water, and the time that stirs it."""
    speed = number(tree, "Speed", 0.12, "Metres a second along the UVs", -100, 100)
    heading = tree.inputs.float(
        "Direction", 0, "0 is along U, 90° along V", min_value=-7, max_value=7, subtype="ANGLE"
    )
    stir = number(tree, "Stir", 1, "How fast ripples and foam change their shape", 0, 20)
    size = s.Attribute(attribute_name=RP_WATER_UV_SIZE).o.vector
    in_world = s.Geometry().o.position.scale((size.z > 0).mix.float(1, size.z))
    mapped = (size.x * size.y > 0).mix.vector(in_world, s.TextureCoordinate().o.uv * size)
    mapped = mapped * (1, 1, 0)
    seconds = Clock().o.seconds
    turned = s.VectorRotate.z_axis(mapped, angle=math.tau - heading).o.vector
    return turned - (seconds * speed, 0, 0), seconds * stir


def _ripples(tree: ShaderTree, place: VectorSocket, time: FloatSocket) -> _Ripples:
    size = number(tree, "Ripple Size", 1.4, "Metres from one ripple to the next", 0.001, 1000)
    count = tree.inputs.integer("Ripple Bands", 3, "Steps of tilt", min_value=2, max_value=16)
    stretched = place.scale(1 / size).mul_add((0.6, 1.25, 0), s.CombineXYZ(0, 0, time * 0.22))
    slope = Warp(Position=stretched, Amount=0.6, Scale=1, Detail=1.5).o.vector
    steps = (Bands(Value=part + 0.5, Count=count).o.value - 0.5 for part in (slope.x, slope.y))
    streaks = stretched.mul_add((1, 2.2, 1.2), slope.scale(0.25))
    crest = Warp(Position=streaks, Amount=0.8, Scale=3, Detail=0).o.value
    return _Ripples(s.CombineXYZ(*steps).o.vector, crest)


def _reflected(
    tree: ShaderTree, day: Daylight.Outputs, normal: VectorSocket, crest: FloatSocket
) -> tuple[VectorSocket, FloatSocket, VectorSocket]:
    """The sky's colour, how much of it shows, and the light of glints."""
    strength = factor(tree, "Reflection", 0.6, "How much sky shows at a low angle")
    amount = factor(tree, "Sparkle", 0.5, "Glints, which gather under the sun and the moon")
    incoming = s.Geometry().o.incoming
    low = Bands(Value=(1 - normal.dot(incoming).abs()) ** 4, Count=6).o.value
    sky = as_vector((low**1.3).mix.color(day.sky_colour, day.horizon_colour))
    direction, light = sky_light(day)
    aim = incoming.scale(-1).reflect(normal).dot(direction).max(0) ** 30
    glint = crest > 1.25 - amount * aim.mul_add(1.5, 0.75)
    return sky, low.mul_add(0.9, 0.06) * strength, light.scale(glint * aim.mul_add(1.2, 0.6))


def _bed(through: VectorSocket, normal: VectorSocket) -> tuple[VectorSocket, s.RefractionBSDF]:
    """The bed, as a colour to emit and as a shader. Neither is transparent, so passes are clean.

    EEVEE refracts only with ray tracing on. Without it, Shader to RGB gives what is behind.
    """
    behind = s.ShaderToRGB(s.TransparentBSDF()).o
    is_eevee = s.Math.less_than(behind.alpha, 0.5)
    # Cycles has no Shader to RGB, so it drops the link and uses the input's own value.
    is_eevee.i[0].socket.default_value = 1
    straight = is_eevee.o.value * (1 - s.Attribute.view_layer("eevee.use_raytracing").o.factor)
    refracted = s.RefractionBSDF(through.scale(1 - straight), 0, _IOR, normal)
    return through.scale(straight) * behind.color, refracted
