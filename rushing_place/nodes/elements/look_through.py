"""The hole that opens in whatever hides a character."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, VectorSocket
from nodebpy.types import InputFloat

from ...blender.drivers import scene_path
from ...blender.names import RP_STAYS_SHUT
from ..group import ShaderGroup, ShaderTree
from ..lighting.clock import Clock
from ..lighting.scene_values import scene_value
from ..shared.bands import Bands
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import factor, number
from ..shared.warp import Warp


class LookThrough(ShaderGroup):
    """Open a surface where it hides the chosen character. Only the camera sees the hole."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        surface = tree.inputs.shader("Shader")
        amount = factor(tree, "Open", 1, "Key this to open and shut the hole")
        ragged = factor(tree, "Ragged", 0.5, "How far noise pushes its edge")
        rim = factor(tree, "Rim", 0.12, "The width of the painted edge, as a share of the hole")
        colour = tree.inputs.color("Rim Colour", (0.95, 0.8, 0.55, 1), "Lit as the wall is")
        boil = number(tree, "Boil", 0.3, "How fast the edge changes", 0, 100)
        keeps_ground = tree.inputs.boolean("Keep Ground", True, "Never open what is underfoot")

        here = s.Geometry().o
        with s.Frame("Where the line of sight passes the character, in radii of the hole"):
            centre, radius = _hole()
            onward = (centre - here.position).scale(1 / radius)
            ahead = onward.dot(here.incoming) * -1
            miss = onward + here.incoming * ahead
        with s.Frame("Only what is in front opens, and never the ground or the character"):
            away = (miss.length() / amount.max(1e-4)).max(ahead.mul_add(-3, 1.6))
            is_ground = ((here.normal.z > 0.7) * (onward.z > 0.15)).max(onward.z > 0.7)
            own = s.Attribute(attribute_type="INSTANCER", attribute_name=RP_STAYS_SHUT).o.factor
            is_open = (1 - is_ground * keeps_ground) * (1 - own) * (radius * amount > 0)
            is_open = is_open * s.LightPath().o.is_camera_ray
        with s.Frame("A ragged edge, in bands"):
            where = miss + Clock().o.seconds * boil * (0.3, 0.2, 0.4)
            push: dict[str, InputFloat] = {
                "Amount": ragged * 0.2,
                "Scale": 2.6,
                "Detail": 3,
                "Roughness": 0.55,
            }
            away = Warp(Value=away, Position=where, **push).o.value
            painted = Bands(Value=away.map_range(1, rim + 1.0001, 1, 0), Count=3).o.value
            paint = ShiftColour(Colour=colour, Warmth=0.5, Value=-0.3, Amount=1 - painted).o.colour
        hole = (away < 1) * is_open
        edged = s.MixShader(painted * is_open, surface, s.DiffuseBSDF(paint))
        s.MixShader(hole, edged, s.TransparentBSDF()) >> tree.outputs.shader("Shader")
        1 - hole >> tree.outputs.float("Shown", description="0 in the hole")


def _hole() -> tuple[VectorSocket, FloatSocket]:
    """The hole's centre and radius, from the scene or else from its background scene.

    A look renders a motion-blurred shot's passes in a hidden scene that has the shot as background.
    """
    names = ("look_centre", "look_radius")
    centre, radius = map(scene_value, names)
    behind = [s.Attribute.view_layer(f"background_set{scene_path(name)}").o for name in names]
    is_own = radius.factor > 0
    return (
        is_own.mix.vector(behind[0].vector, centre.vector),
        is_own.mix.float(behind[1].factor, radius.factor),
    )
