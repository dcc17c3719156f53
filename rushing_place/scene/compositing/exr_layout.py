"""The layers of an EXR file that holds a frame's passes. The command reads this without Blender."""

from typing import NamedTuple

from ...blender.names import RP_HULL
from ...effects.frame import SKY_DEPTH


class PassLayer(NamedTuple):
    names: tuple[str, ...]  # in order of preference; the first is the one written
    channels: str
    in_sky: float


PASS_LAYERS = {
    "depth": PassLayer(("Depth", "Z"), "Z", SKY_DEPTH),
    "normal": PassLayer(("Normal", "N"), "XYZ", 0),
    # World position holds marks on whatever does not move.
    "rest": PassLayer(("Rest", "Position", "P"), "XYZ", 0),
    "mask": PassLayer(("Mask",), "V", 0),
    "hull": PassLayer(("Hull", RP_HULL), "V", 0),
}
"""By frame input. `render --save-passes` writes them all, and `stylize` reads those it needs."""

DISPLAYED = "Displayed"
"""The picture after its view transform, with straight alpha.

Its name is what stops a second transform, since other programs keep names and drop metadata.
"""

NUMBER_PREFIX = "rushing_place:"
"""With a frame input's name, the attribute that holds its number or vector for this frame."""
