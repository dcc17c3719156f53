"""The light value that toon cuts into levels."""

from typing import Any

from nodebpy import shader as s

from ..group import ShaderGroup
from ..lighting.daylight import Daylight
from ..lighting.rig import ChosenLamps, RigLights
from ..shared.shadows import CastShadow
from ..shared.sockets import brightness, factor, number
from .lamp import FAR, LampAtSurface, sky_light

_FULL_LIGHT = 0.5
"""Light above this, on a white face, has lost nothing to distance."""
_STAND_IN_FILL = 0.1


def light_inputs(tree: Any) -> dict[str, Any]:
    return {
        "Bias": number(tree, "Bias", 0.25, "Added to each light's N·L: wraps it around", -1, 1),
        "Scale": number(tree, "Scale", 0.8, "Multiplies N·L, after the bias", 0, 4),
        "Falloff": factor(
            tree, "Falloff", 0.5, "How much weak and far lights fade. At 0 only direction counts"
        ),
        "Shadows": factor(tree, "Shadows", 1, "The strength of cast shadows"),
    }


class ToonLight(ShaderGroup):
    """The greatest N·L of three lights, from 0 to 1, with falloff and a cast shadow."""

    def _build_group(self, tree: Any) -> None:
        normal = tree.inputs.vector("Normal", hide_value=True)
        bias, scale, falloff, shadows = light_inputs(tree).values()

        best: list[Any] = []
        second: Any = 0
        for index, (direction, distance, level) in enumerate(_lights(), start=1):
            with s.Frame(f"Light {index}: keep it if it is the brightest so far"):
                weight = (level / _FULL_LIGHT).min(1) ** falloff * (level > 0)
                value = ((normal.dot(direction) + bias) * scale).clamp() * weight
                rest = s.CombineXYZ(distance, level, weight).o.vector
                if best:
                    wins = value > best[0]
                    second = value.min(best[0]).max(second)
                    direction, rest = (
                        wins.mix.vector(best[1], direction),
                        wins.mix.vector(best[2], rest),
                    )
                    value = value.max(best[0])
                best = [value, direction, rest]
        with s.Frame("In its shadow the brightest gives what it gives edge on"):
            value, direction, rest = best
            reach = rest.x * (normal.dot(direction) > 0) * (shadows > 0)
            lit = CastShadow(Direction=direction, Distance=reach, Level=rest.y).o.lit
            shaded = (bias * scale * rest.z).min(value).max(second)
        ((1 - lit) * shadows).mix.float(value, shaded) >> tree.outputs.float("Light")


def _lights() -> list[tuple[Any, Any, Any]]:
    """The direction, distance and level of each. One at no distance casts no shadow."""
    lights = []
    with s.Frame("The rig, or else the first three chosen lamps"):
        rig, lamps = RigLights().o, ChosenLamps().o
        for number_, name in enumerate(("Key", "Fill", "Rim"), start=1):
            parts = {
                part: rig.has_rig.mix.vector(lamps[f"Lamp {number_} {part}"], rig[f"{name} {part}"])
                for part in ("Position", "Light")
            }
            lamp = LampAtSurface(**parts).o
            lights.append((lamp.direction, lamp.distance, brightness(lamp.light)))
    with s.Frame("With no rig: the sun or moon, and a fill from the side"):
        day, no_rig = Daylight().o, 1 - rig.has_rig
        direction, light = sky_light(day)
        has_sun = day.has_day.max(1 - lamps.has_lamps)
        main = has_sun.mix.vector(lights[0][0], direction)
        side = s.VectorRotate.z_axis(main.mul_add((1, 1, 0), (0, 0, 0.1)), angle=2).o.vector
        lights.append((direction, day.has_day * FAR, brightness(light) * has_sun * no_rig))
        lights.append((side.normalize(), 0, no_rig * _STAND_IN_FILL))
    return lights
