"""The lights that the scene names: the one that leads at a point, and all the others."""

from typing import NamedTuple

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ...scene.lighting.lamps import LAMPS
from ..group import ShaderGroup, ShaderTree
from ..lighting.daylight import Daylight
from ..lighting.rig import ChosenLamps, RigLights
from ..shared.shadows import RayShadow
from ..shared.sockets import as_vector, strength
from .lamp import FAR, LampAtSurface, sky_light

_TRACED = 3
"""Besides the main light. Any that are weaker still share the shadow of the last."""
_TOO_DIM_TO_TRACE = 0.005
_KEY_FIRST = 1000


class _Light(NamedTuple):
    path: VectorSocket  # from the surface to the light
    light: VectorSocket
    rank: FloatSocket


class StrongerLight(ShaderGroup):
    """Puts two lights in order of rank. Of equals, the first leads."""

    def _build_group(self, tree: ShaderTree) -> None:
        given, give = tree.inputs, tree.outputs
        first, second = (
            _Light(given.vector(f"Path {n}"), given.vector(f"Light {n}"), given.float(f"Rank {n}"))
            for n in (1, 2)
        )
        wins = second.rank > first.rank
        for name, (a, b) in {"Stronger": (first, second), "Weaker": (second, first)}.items():
            wins.mix.vector(a.path, b.path) >> give.vector(f"{name} Path")
            wins.mix.vector(a.light, b.light) >> give.vector(f"{name} Light")
            wins.mix.float(a.rank, b.rank) >> give.float(f"{name} Rank")


def _in_order(*pair: _Light) -> list[_Light]:
    parts = ("Path", "Light", "Rank")
    given = {
        f"{part} {number}": value
        for number, light in enumerate(pair, start=1)
        for part, value in zip(parts, light, strict=True)
    }
    found = StrongerLight(**given).o
    return [
        _Light._make(found[f"{name} {part}"] for part in parts) for name in ("Stronger", "Weaker")
    ]


def _named_lights() -> list[_Light]:
    day, rig, lamps = Daylight().o, RigLights().o, ChosenLamps().o
    direction, light = sky_light(day)
    light = light.scale(day.has_day)
    lights = [_Light(direction.scale(FAR), light, strength(light))]
    named = [(rig, name) for name in ("Key", "Fill", "Rim")]
    for group, name in named + [(lamps, f"Lamp {n + 1}") for n in range(len(LAMPS))]:
        lamp = LampAtSurface(Position=group[f"{name} Position"], Light=group[f"{name} Light"]).o
        rank = strength(lamp.light) * (_KEY_FIRST if name == "Key" else 1)
        lights.append(_Light(lamp.direction.scale(lamp.distance), lamp.light, rank))
    return lights


class MainLight(ShaderGroup):
    """The rig's key, or else the strongest light here. With no lights, the afternoon sun."""

    class Outputs(SocketAccessor):
        direction: VectorSocket
        distance: FloatSocket
        light: VectorSocket
        number: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        with s.Frame("The strongest"):
            main, *others = _named_lights()
            number: FloatSocket | float = 0
            for index, other in enumerate(others, start=1):
                number = (other.rank > main.rank).mix.float(number, index)
                main, _ = _in_order(main, other)
        with s.Frame("The sun that stands in casts no shadow"):
            day = Daylight().o
            is_lit = day.has_day.max(RigLights().o.has_rig).max(ChosenLamps().o.has_lamps)
            light = is_lit.mix.vector(as_vector(day.sun_light), main.light)
        main.path.normalize() >> tree.outputs.vector("Direction", description="Towards it")
        main.path.length() * is_lit >> tree.outputs.float("Distance")
        light >> tree.outputs.vector("Light", description="On a white face that faces it")
        is_lit * number >> tree.outputs.float("Number", description="Which of them it is")


class OtherLights(ShaderGroup):
    """What all the named lights but one make of a white surface."""

    class Outputs(SocketAccessor):
        unshadowed: VectorSocket
        traced: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        normal = tree.inputs.vector("Normal", hide_value=True)
        left_out = tree.inputs.float("Number", 0, "The main light's")
        is_traced = tree.inputs.float("Trace", 1, "At 0 no rays are cast")

        strongest: list[_Light] = []
        total = s.CombineXYZ().o.vector
        with s.Frame("Add them up, and keep the strongest in order"):
            for index, (path, light, _) in enumerate(_named_lights()):
                share = normal.dot(path.normalize()).max(0) * ((left_out - index).abs() > 0.5)
                light = light.scale(share)
                total, next_one = total + light, _Light(path, light, strength(light))
                for place, held in enumerate(strongest):
                    strongest[place], next_one = _in_order(held, next_one)
                strongest = [*strongest, next_one][:_TRACED]
        with s.Frame("Their shadows, in Cycles"):
            traced, rest = s.CombineXYZ().o.vector, total
            for place, (path, light, rank) in enumerate(strongest, start=1):
                reach = path.length() * (rank > _TOO_DIM_TO_TRACE) * is_traced
                lit = RayShadow(Direction=path.normalize(), Distance=reach).o.lit
                if place == _TRACED:
                    traced = traced + rest.scale(lit)
                else:
                    traced, rest = traced + light.scale(lit), rest - light
        total >> tree.outputs.vector("Unshadowed")
        traced >> tree.outputs.vector("Traced")
