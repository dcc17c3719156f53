"""The days, materials and trees on offer. Looks, which have pictures, are in `catalogue`."""

from ...scene.lighting.day_values import load_day
from ...scene.materials.presets import KIND, load_preset
from ...scene.trees.species import load_species
from .presets import Presets

DAYS = Presets("days", load_day)
MATERIALS = Presets(KIND, load_preset)
TREES = Presets("trees", load_species)
