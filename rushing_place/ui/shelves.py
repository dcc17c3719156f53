"""The days, materials and trees on offer. Looks, which have pictures, are in `catalogue`."""

from ..scene.lighting.day_values import load_day
from ..scene.materials.presets import KIND, load_preset
from ..scene.trees.species import load_species
from .shelf import Shelf

DAYS = Shelf("days", load_day)
MATERIALS = Shelf(KIND, load_preset)
TREES = Shelf("trees", load_species)
