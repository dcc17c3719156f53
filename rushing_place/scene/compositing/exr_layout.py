"""The layers of an EXR file that holds a frame's passes. The command reads this without Blender."""

from ...effects.frame import FRAME_INPUTS
from ...effects.passes.ingredients import INGREDIENTS

PASS_LAYERS = {name: each for name, each in FRAME_INPUTS.items() if each.exr}
"""By frame input. `render --save-passes` writes them all, and `stylize` reads those it needs."""

KNOWN_LAYERS = PASS_LAYERS | {name: each for name, each in INGREDIENTS.items() if each.exr}
"""With the renderers' own, from which `stylize` works out those that a file lacks."""

DISPLAYED = "Displayed"
"""The picture after its view transform, with straight alpha.

Its name is what stops a second transform, since other programs keep names and drop metadata.
"""

NUMBER_PREFIX = "rushing_place:"
"""With a frame input's name, the attribute that holds its number or vector for this frame."""
