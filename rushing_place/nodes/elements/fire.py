from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, VectorSocket

from ..group import ShaderGroup, ShaderTree
from ..lighting.clock import Clock
from ..shared.bands import Bands
from ..shared.plain_shader import PlainShader
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import factor, number
from .fire_tongue import FireTongue
from .mesh_bounds import MeshBounds, in_object

_TOP = 3.2
"""Flames are drawn in a box fitted to the mesh: from -1 to 1 across, and from 0 to this high."""
_UP_WHEN_LEVEL = (0, 0.05, 0)
_TONGUES = (  # foot, height, radius
    ((0, 0, 0), 2.65, 0.6),
    ((0.5, 0.13, 0.25), 1.85, 0.33),
    ((-0.4, 0.33, 0.25), 2.0, 0.33),
    ((-0.16, -0.49, 0.25), 1.65, 0.33),
)


class Fire(ShaderGroup):
    """Flames of noise in bands of colour by heat. They fill a mesh's box, seen from any side."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        edge = tree.inputs.color("Edge", (0.72, 0.045, 0.006, 1), "The coolest band")
        middle = tree.inputs.color("Middle", (1, 0.3, 0.005, 1), "Between the edge and the core")
        core = tree.inputs.color("Core", (1, 0.72, 0.13, 1), "The hottest band")
        count = tree.inputs.integer("Bands", 4, "Steps of heat", min_value=2, max_value=16)
        gain = number(tree, "Brightness", 1.15, "Multiplies the colours", 0, 100)
        fuel = factor(tree, "Fuel", 1, "The size of the flames. At 0 the fire is out")
        with tree.panel("Motion", default_closed=True):
            speed = number(tree, "Speed", 1, "How fast the flames rise", 0, 20)
            wildness = factor(tree, "Wildness", 0.68, "How far noise bends and tears the flames")
            licks = number(tree, "Licks", 1.7, "Higher gives more and finer licks", 0.1, 20)
            sparks = factor(tree, "Sparks", 0.4, "How many sparks rise")

        plain = PlainShader(None, emission=middle)
        bounds = MeshBounds().o
        start, sight, breadth = _line_of_sight(bounds)
        with s.Frame("Each fire has its own noise"):
            time, own = Clock().o.seconds * speed, s.ObjectInfo().o.random * 50
            grain = s.CombineXYZ(breadth, breadth, 0.62).o.vector.scale(licks)
        with s.Frame("The hottest of a few tongues"):
            shared = {"Sight": sight, "Grain": grain, "Wildness": wildness}
            tongues = [
                FireTongue(
                    Start=start - foot,
                    Height=height,
                    Radius=radius,
                    Drift=(own + index * 7, time * 0.5, time * (-2.6 - index * 0.2)),
                    **shared,
                ).o
                for index, (foot, height, radius) in enumerate(_TONGUES)
            ]
            heat = tongues[0].heat
            for tongue in tongues[1:]:
                heat = heat.smooth_max(tongue.heat * 0.62, 0.08)
        with s.Frame("Nothing reaches the mesh's edge"):
            point = tongues[0].point
            near_edge = point.z.map_range(_TOP - 0.6, _TOP).max(point.z.map_range(0.1, 0))
            near_edge = near_edge.max((point * (1, 1, 0)).length().map_range(0.82, 1))
            heat = heat - near_edge * near_edge * 0.9 - (1 - fuel) * 1.5
        with s.Frame("Sparks"):
            spark = _sparks(point, time, own, sparks * fuel) * (near_edge < 0.6)
            is_flame = (heat > 0) * (fuel > 0)
        with s.Frame("Colour by heat"):
            level = is_flame.mix.float(0.6, Bands(Value=heat * 1.12, Count=count).o.value)
            colour = _by_heat(level, edge, middle, core)
            colour = ShiftColour(Colour=colour, Hue=0.012, Amount=point.z / _TOP).o.colour
            # AgX would dull a core that was no brighter than white paper.
            strength = gain * (level**3).mul_add(1.6, 1)
        cover = is_flame.max(spark) * (1 - s.LightPath().o.is_shadow_ray)
        shader = s.MixShader(cover, s.TransparentBSDF(), s.Emission(colour, strength))
        plain.output_with(tree, shader)


def _by_heat(level: FloatSocket, *colours: ColorSocket) -> s.Gamma:
    """The colours are mixed in gamma space, so that the bands look evenly spaced."""
    edge, middle, core = (s.Gamma(colour, 0.5) for colour in colours)
    cooler = level.map_range(0, 0.5).mix.color(edge, middle)
    return s.Gamma(level.map_range(0.5, 1).mix.color(cooler, core), 2)


def _line_of_sight(bounds: MeshBounds.Outputs) -> tuple[VectorSocket, VectorSocket, FloatSocket]:
    """A point and a direction in the flames' box, and how broad the mesh is for its height."""
    geometry = s.Geometry().o
    stretch = (1, 1, _TOP / 2)
    with s.Frame("A solid is a window on the flames"):
        sight = (in_object(geometry.incoming) / bounds.half_size * stretch).normalize()
    with s.Frame("A plane is a picture of them, upright, or along Y if it lies flat"):
        normal = in_object(geometry.true_normal).normalize()
        up = in_object((0, 0, 1)).normalize() + _UP_WHEN_LEVEL
        up = (up - up.project(normal)).normalize()
        right = up.cross(abs(normal))
        drawn = s.CombineXYZ(bounds.place.dot(right), 0, bounds.place.dot(up)).o.vector
        flat_aspect = bounds.size.dot(abs(right)) / bounds.size.dot(abs(up))
    start = bounds.is_flat.mix.vector(bounds.place, drawn).mul_add(stretch, (0, 0, _TOP / 2))
    aspect = bounds.is_flat.mix.float(bounds.size.x / bounds.size.z, flat_aspect)
    return start, bounds.is_flat.mix.vector(sight, (0, 1, 0)), (aspect * _TOP / 2).max(1)


def _sparks(
    point: VectorSocket, time: FloatSocket, own: FloatSocket, amount: FloatSocket
) -> FloatSocket:
    sway = point.z.mul_add(3, time).sin() * 0.07
    rising = point.mul_add((1, 1, 0.45), s.CombineXYZ(own + sway, 0, time * -0.75))
    cells = s.VoronoiTexture(rising, scale=6).o
    spread = (point * (1, 1, 0)).length().map_range(0.8, 0.3)
    size = point.z.map_range(_TOP, 1.2, 0.12, 0.24) * (point.z > 0.9)
    return (cells.distance < size) * (cells.color.r < amount * spread * 1.5)
