"""The direct light that cel cuts into bands."""

from nodebpy import shader as s
from nodebpy.builder import SocketAccessor, VectorSocket

from ...scene.lighting.lamps import LAMPS
from ..group import ShaderGroup, ShaderTree
from ..lighting.daylight import Daylight
from ..lighting.rig import ChosenLamps, RigLights
from ..shared.shadows import RayShadow, engine_light
from ..shared.sockets import as_vector, brightness
from .lamp import FAR, LampAtSurface, sky_light

_TOO_DIM_TO_TRACE = 0.005


class ShadowedLight(ShaderGroup):
    """What one light makes of a white surface in Cycles."""

    class Outputs(SocketAccessor):
        light: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        normal = tree.inputs.vector("Normal", hide_value=True)
        direction = tree.inputs.vector("Direction", None, "Towards the light")
        distance = tree.inputs.float("Distance", 0, "How far to look for what casts a shadow")
        light = tree.inputs.vector("Light", None, "On a white face that faces it")

        light = light.scale(normal.dot(direction).max(0))
        reach = distance * (brightness(light) > _TOO_DIM_TO_TRACE)
        lit = RayShadow(Direction=direction, Distance=reach).o.lit
        light.scale(lit) >> tree.outputs.vector("Light")


class CelLight(ShaderGroup):
    """The light on a white surface, less that of the open sky."""

    class Outputs(SocketAccessor):
        light: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        normal = tree.inputs.vector("Normal", hide_value=True)

        day, rig, lamps = Daylight().o, RigLights().o, ChosenLamps().o
        with s.Frame("EEVEE says how the surface is lit"):
            seen, is_eevee = engine_light(s.DiffuseBSDF((1, 1, 1, 1), normal=normal))
            seen = (as_vector(seen) - as_vector(day.ambient_light).scale(day.has_day)).max(0)
        with s.Frame("In Cycles, add up the lights that the scene names"):
            direction, light = sky_light(day)
            is_unlit = 1 - day.has_day.max(rig.has_rig).max(lamps.has_lamps)
            sky = {"Direction": direction, "Distance": day.has_day * FAR}
            total = ShadowedLight(Normal=normal, Light=light.scale(day.has_day), **sky).o.light
            named = [(rig, name) for name in ("Key", "Fill", "Rim")]
            for group, name in named + [(lamps, f"Lamp {n + 1}") for n in range(len(LAMPS))]:
                lamp = LampAtSurface(
                    Position=group[f"{name} Position"], Light=group[f"{name} Light"]
                )
                parts = {part: lamp.o[part] for part in ("Direction", "Distance", "Light")}
                total = total + ShadowedLight(Normal=normal, **parts).o.light
        with s.Frame("With no lights to go by, the afternoon sun stands in"):
            afternoon = light.scale(normal.dot(direction).max(0) * is_unlit)
        is_eevee.mix.vector(total, seen).max(afternoon) >> tree.outputs.vector("Light")
