"""The species on offer: the shipped presets, and those that the user has saved."""

from ...scene.trees.species import load_species
from ..common.presets import Presets

TREES = Presets("trees", load_species)
