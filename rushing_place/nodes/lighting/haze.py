"""The air between the camera and what it sees."""

from nodebpy import shader as s

from ..group import ShaderGroup, ShaderTree
from .daylight import Daylight
from .scene_values import scene_value


class Haze(ShaderGroup):
    """A volume that fades objects to the haze colour. It scatters nothing, so has no noise."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        density = scene_value("haze_density").factor
        dimming = s.VolumeAbsorption(color=(0, 0, 0, 1), density=density)
        veil = s.Emission(Daylight().o.haze_colour, density)
        s.AddShader(dimming, veil) >> tree.outputs.shader("Volume")
