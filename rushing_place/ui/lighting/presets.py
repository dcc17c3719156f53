"""The days on offer: the shipped presets, and those that the user has saved."""

from ...scene.lighting.day_values import load_day
from ..common.presets import Presets

DAYS = Presets("days", load_day)
