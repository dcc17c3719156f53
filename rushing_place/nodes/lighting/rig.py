"""The lights that materials can see for themselves: the rig's three, and four chosen lamps."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor

from ...scene.lighting.lamps import LAMPS
from ..group import ShaderGroup, ShaderTree
from .scene_values import scene_value

_POSITION = "Where the light is, in the world"
_LIGHT = "Colour times watts, or black if it is hidden from renders or missing"


class RigLights(ShaderGroup):
    """The key, fill and rim lights of the scene's rig."""

    class Outputs(SocketAccessor):
        has_rig: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        outputs = tree.outputs
        has_rig = scene_value("has_rig").factor > 0
        has_rig >> outputs.float("Has Rig", description="1 if the scene has any of the three")
        for name in ("Key", "Fill", "Rim"):
            with s.Frame(name):
                position = scene_value(f"{name.lower()}_position").vector
                position >> outputs.vector(f"{name} Position", description=_POSITION)
                light = scene_value(f"{name.lower()}_light").color
                light >> outputs.color(f"{name} Light", description=_LIGHT)


class ChosenLamps(ShaderGroup):
    """The chosen lamps, each as the point light that would light this surface as it does."""

    class Outputs(SocketAccessor):
        has_lamps: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        outputs = tree.outputs
        has_lamps = scene_value("has_lamps").factor > 0
        has_lamps >> outputs.float("Has Lamps", description="1 if any lamp is chosen")
        surface = s.Geometry().o.position
        for number in range(1, len(LAMPS) + 1):
            with s.Frame(f"Lamp {number}"):
                position, light, aim, cone = (
                    scene_value(f"lamp_{number}_{part}").vector
                    for part in ("position", "light", "aim", "cone")
                )
                on_axis = (surface - position).normalize().dot(aim)
                beam = on_axis.map_range(cone.x, cone.y, 0, cone.z)
                position >> outputs.vector(f"Lamp {number} Position", description=_POSITION)
                light * beam >> outputs.color(f"Lamp {number} Light", description=_LIGHT)
