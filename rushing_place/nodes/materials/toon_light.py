"""The light value that toon cuts into levels."""

from typing import Any, NamedTuple

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ..group import ShaderGroup, ShaderTree
from ..lighting.daylight import Daylight
from ..lighting.rig import ChosenLamps, RigLights
from ..shared.shadows import CastShadow
from ..shared.sockets import factor, number, strength
from .lamp import FAR, LampAtSurface, sky_light

_FULL_LIGHT = 0.5
"""A light that gives a white face at least this much counts in full, whatever the falloff."""
_STAND_IN_FILL = 0.075


def light_inputs(tree: ShaderTree) -> dict[str, FloatSocket]:
    return {
        "Bias": number(tree, "Bias", 0.25, "Added to each light's N·L: wraps it around", -1, 1),
        "Scale": number(tree, "Scale", 0.8, "Multiplies N·L, after the bias", 0, 4),
        "Falloff": factor(
            tree, "Falloff", 0.5, "How much weak and far lights fade. At 0 only direction counts"
        ),
        "Shadows": factor(tree, "Shadows", 1, "The strength of cast shadows"),
    }


class _Light(NamedTuple):
    direction: VectorSocket
    distance: FloatSocket | float  # 0 for a stand-in, which casts no shadow
    level: FloatSocket  # on a white face that faces it
    rank: FloatSocket  # the highest is the main light


class ToonLight(ShaderGroup):
    """The greatest N·L of three lights, from 0 to 1, with falloff and the main light's shadow."""

    class Outputs(SocketAccessor):
        light: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        normal = tree.inputs.vector("Normal", hide_value=True)
        bias, scale, falloff, shadows = light_inputs(tree).values()

        main: list[Any] = []  # the rank, value, direction and (distance, level, weight) that lead
        others = 0
        next_rank = 0
        for index, (direction, distance, level, rank) in enumerate(_lights(), start=1):
            with s.Frame(f"Light {index}: its value, and whether it is the main one so far"):
                weight = (level / _FULL_LIGHT).min(1) ** falloff * (level > 0)
                value = ((normal.dot(direction) + bias) * scale).clamp() * weight
                parts = [direction, s.CombineXYZ(distance, level, weight).o.vector]
                if main:
                    wins = rank > main[0]
                    others = wins.mix.float(value, main[1]).max(others)
                    next_rank = rank.min(main[0]).max(next_rank)
                    rank, value = rank.max(main[0]), wins.mix.float(main[1], value)
                    parts = [wins.mix.vector(*pair) for pair in zip(main[2:], parts, strict=True)]
                main = [rank, value, *parts]
        rank, value, direction, (distance, level, weight) = main
        with s.Frame("Its shadow, which fades where another light takes over"):
            facing = normal.dot(direction)
            reach = distance * (facing > 0) * (shadows > 0)
            lit = CastShadow(Direction=direction, Distance=reach, Level=level).o.lit
            depth = (1 - lit) * shadows * (next_rank / rank).map_range(1, 0.7)
        with s.Frame("It dims the other lights too, or a rim light would hide it"):
            dimmed = others * facing.map_range(0.1, 0.4, 1, 0.5)
            shaded = (bias * scale * weight).min(value).max(dimmed).max(0)
        depth.mix.float(value.max(others), shaded) >> tree.outputs.float("Light")


def _lights() -> list[_Light]:
    lights = []
    with s.Frame("The rig, or else the first three chosen lamps"):
        rig, lamps = RigLights().o, ChosenLamps().o
        for slot, name in enumerate(("Key", "Fill", "Rim"), start=1):
            parts = {
                part: rig.has_rig.mix.vector(lamps[f"Lamp {slot} {part}"], rig[f"{name} {part}"])
                for part in ("Position", "Light")
            }
            lamp = LampAtSurface(**parts).o
            level = strength(lamp.light)
            rank = level * rig.has_rig.mul_add(1000, 1) if name == "Key" else level
            lights.append(_Light(lamp.direction, lamp.distance, level, rank))
    with s.Frame("With no rig: the sun or moon, and a fill from the side"):
        day, no_rig = Daylight().o, 1 - rig.has_rig
        direction, light = sky_light(day)
        has_sun = day.has_day.max(1 - lamps.has_lamps)
        level = strength(light) * has_sun * no_rig
        lights.append(_Light(direction, day.has_day * FAR, level, level))
        main = has_sun.mix.vector(lights[0].direction, day.sun_direction)
        side = s.VectorRotate.z_axis(main.mul_add((1, 1, 0), (0, 0, 0.1)), angle=2).o.vector
        lights.append(_Light(side.normalize(), 0, no_rig * _STAND_IN_FILL, no_rig * 0))
    return lights
