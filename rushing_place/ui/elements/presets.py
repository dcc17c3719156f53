"""The presets of elements on offer: those shipped, and those that the user has saved."""

from collections.abc import Container

from ...errors import UserError
from ...scene.elements.presets import KIND, read_element
from ..common.presets import Preset, Presets

ELEMENTS = Presets(KIND, read_element)


def presets_for(groups: Container[str]) -> list[Preset]:
    return [preset for preset in ELEMENTS.presets() if _is_for(preset, groups)]


def _is_for(preset: Preset, groups: Container[str]) -> bool:
    try:
        return read_element(preset.path).group in groups
    except UserError:  # It could be any element's, so every menu lists it and names the fault.
        return True
