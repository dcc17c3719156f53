"""The passes in which materials tell the compositor what they know."""

from typing import Literal

from bpy.types import ViewLayer


def keep_aov(
    layer: ViewLayer, name: str, is_wanted: bool, kind: Literal["VALUE", "COLOR"] = "VALUE"
) -> bool:
    """Add or remove a view layer's AOV. Returns whether that changed anything."""
    if (name in layer.aovs) == is_wanted:
        return False
    if is_wanted:
        aov = layer.aovs.add()
        aov.type, aov.name = kind, name
    else:
        layer.aovs.remove(layer.aovs[name])
    return True
