"""The direct light that cel cuts into bands."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ..group import ShaderGroup, ShaderTree
from ..lighting.daylight import Daylight
from ..lighting.scene_values import scene_value
from ..shared.shadows import CastShadow, engine_light
from ..shared.sockets import as_vector, strength
from .named_lights import OtherLights

_WHOLLY_LIT = 0.999


class CelLight(ShaderGroup):
    """The light on a white surface, less that of the open sky."""

    class Outputs(SocketAccessor):
        light: VectorSocket
        unshadowed: VectorSocket
        veiled: VectorSocket
        passed: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        given = tree.inputs
        normal = given.vector("Normal", hide_value=True)
        direction = given.vector("Direction", None, "Towards the main light", hide_value=True)
        distance = given.float("Distance", 0, "To it. At 0 it is a stand-in")
        full = given.vector("Light", None, "What it makes of a white face that faces it")
        number = given.float("Number", 0, "Which light it is")
        share = given.float("Others", 1, "How much the other lights count")
        hidden = given.float("Hidden", 0, "1 where something else shadows the main light")

        with s.Frame("The main light"):
            facing = normal.dot(direction).max(0)
            reach = distance * (facing > 0)
            lit = CastShadow(Direction=direction, Distance=reach, Level=strength(full)).o.lit
            open_main = full.scale(facing)
            main = open_main.scale(lit)
        with s.Frame("EEVEE says how the surface is lit, the world included"):
            seen, is_eevee = engine_light(s.DiffuseBSDF((1, 1, 1, 1), normal=normal))
            day = Daylight().o
            world = day.has_day.mix.vector(scene_value("world_light").vector, day.ambient_light)
            seen = (as_vector(seen) - world).max(open_main.scale(distance < 1e-9))
        others = OtherLights(Normal=normal, Number=number, Trace=1 - is_eevee).o
        with s.Frame("If the scene names all its lights, any more than theirs is the world's"):
            rest = seen - main
            rest = scene_value("all_named").factor.mix.vector(
                rest, rest.max(0).min(others.unshadowed)
            )
        rest = is_eevee.mix.vector(others.traced, rest).scale(share)
        with s.Frame("A shadow that is only partly there fades after the bands are cut"):
            light = (open_main.scale((lit > _WHOLLY_LIT) * (1 - hidden)) + rest).max(0)
            veiled = (open_main.scale(1 - hidden) + rest).max(0)
        light >> tree.outputs.vector("Light")
        veiled >> tree.outputs.vector("Veiled", description="Without the main light's shadow")
        lit >> tree.outputs.float("Passed", description="How much of that light its caster passes")
        (open_main + others.unshadowed.scale(share)).max(light) >> tree.outputs.vector("Unshadowed")
