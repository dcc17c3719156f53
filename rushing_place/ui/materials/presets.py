"""The materials on offer: the shipped presets, and those that the user has saved."""

from ...scene.materials.presets import KIND, load_preset
from ..common.presets import Presets

MATERIALS = Presets(KIND, load_preset)
