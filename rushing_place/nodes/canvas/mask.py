"""The group that each canvas gets a copy of. `scene/canvas/store.py` fills in its named nodes."""

from typing import Literal, TypeVar

from nodebpy import shader as s
from nodebpy.builder import BaseNode, ColorSocket, VectorSocket

from ..group import ShaderGroup, ShaderTree
from .address import CanvasAddress, CanvasSlices
from .border import CanvasBorder

_NodeT = TypeVar("_NodeT", bound=BaseNode)


class CanvasMask(ShaderGroup):
    """What is painted here. Add Canvas makes a copy of this that holds paint."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        offset = tree.inputs.vector(
            "Offset", description="Read the paint this far from the surface", subtype="TRANSLATION"
        )
        geometry = s.Geometry()
        position = geometry.o.position + offset
        with s.Frame("Find the tile"):
            address = _named("Address", CanvasAddress(position=position))
            entry = _image("Index", address.o.entry, "Closest")
            slices = _named("Slices", CanvasSlices(tile=entry, within=address.o.within))
        with s.Frame("Blend two slices"):
            # EEVEE's linear look-ups use smaller copies of the image, which shows tiles' edges.
            lower = _image("Lower Slice", slices.o.lower, "Cubic")
            upper = _image("Upper Slice", slices.o.upper, "Cubic")
            blended = slices.o.blend.mix.vector(lower, upper)
            cells = blended * (slices.o.is_painted * address.o.is_listed)
        border = _named("Border", CanvasBorder(cells=cells, position=position))
        border.o.mask >> tree.outputs.float("Mask", description="0 to 1, with a brushed border")
        border.o.paint >> tree.outputs.float("Paint", description="0 to 1, as smooth as painted")


def _named(name: str, made: _NodeT) -> _NodeT:
    made.node.name = made.node.label = name
    return made


def _image(
    name: str, place: VectorSocket, interpolation: Literal["Closest", "Cubic"]
) -> ColorSocket:
    made = _named(name, s.ImageTexture(vector=place))
    made.node.interpolation, made.node.extension = interpolation, "EXTEND"
    return made.o.color
