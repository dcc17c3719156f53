"""Brush strokes that lie on a surface and overlap one another."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ..group import ShaderGroup, ShaderTree
from ..shared.sockets import as_vector, factor

_COATS = (0.62, 0.75, 0.9, 1.05, 1.25)
"""How fine each coat's strokes are. The broadest go on first."""
_SWEEP = (1, 0.45, 0.4)
_HALF_LENGTH, _HALF_WIDTH = 0.5, 0.15


class PaintCoat(ShaderGroup):
    """One stroke in each cell of space, laid over what is there already."""

    class Outputs(SocketAccessor):
        random: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        given = tree.inputs
        under = given.vector("Random", None, "Of the stroke underneath", hide_value=True)
        place = given.vector("Position", None, "In strokes' lengths", hide_value=True)
        normal = given.vector("Normal", None, "In the same space", hide_value=True)
        fray = factor(tree, "Fray", 0.5, "How ragged its end is")

        with s.Frame("The stroke's own axes, on the surface"):
            cell = s.VoronoiTexture(place, scale=1, randomness=0.65).o
            random = as_vector(cell.color)
            sideways = normal.cross(random.mul_add((0.8,) * 3, (-0.4,) * 3) + _SWEEP).normalize()
            offset = place - cell.position
            along = offset.dot(sideways.cross(normal)) / _HALF_LENGTH
            bend = along * along * (random.z - 0.5)
            across = offset.dot(sideways) / _HALF_WIDTH + bend
        with s.Frame("It lands round and full, and lifts off in bristles"):
            hairs = random.x.mul_add(50, across * 3.5)
            bristle = s.NoiseTexture(w=hairs, scale=1, detail=1, noise_dimensions="1D").o.factor
            end = 1 - fray * bristle.map_range(0.3, 0.7, 0, 1.3)
            width = (1 - along.abs() ** 4).max(0).sqrt() * along.mul_add(-0.2, 1)
            is_inside = (across.abs() < width) * (along < end)
        is_inside.mix.vector(under, random) >> tree.outputs.vector("Random")


def stroke_numbers(place: VectorSocket, normal: VectorSocket, fray: FloatSocket) -> VectorSocket:
    """Three random numbers from 0 to 1 for the topmost stroke, or halves between strokes."""
    random = s.CombineXYZ(0.5, 0.5, 0.5).o.vector
    for coat, fineness in enumerate(_COATS):
        at = place.mul_add((fineness,) * 3, (coat * 7.37, coat * 3.61, coat * 5.19 + 0.5))
        random = PaintCoat(Random=random, Position=at, Normal=normal, Fray=fray).o.random
    return random
