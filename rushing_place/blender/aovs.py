"""The passes in which hulls tell the compositor where they are."""

from bpy.types import ViewLayer


def keep_aov(layer: ViewLayer, name: str, is_wanted: bool) -> bool:
    """Add or remove a view layer's AOV. Returns whether that changed anything."""
    if (name in layer.aovs) == is_wanted:
        return False
    if is_wanted:
        aov = layer.aovs.add()
        aov.type, aov.name = "VALUE", name
    else:
        layer.aovs.remove(layer.aovs[name])
    return True
