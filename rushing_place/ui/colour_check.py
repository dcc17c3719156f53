"""Finding the settings that were changed under a look, and would now alter its ink."""

from typing import Any

from ..scene.view_transform import _ANIMATED, _NEUTRAL, _live_curves

_NAMES = {
    "view_settings.view_transform": "View Transform",
    "render.dither_intensity": "Output Dither",
    "render.image_settings.color_management": "Output Colour Override",
}


def disturbances(scene: Any) -> list[str]:
    """Their names, as Blender's panels give them."""
    return [
        _NAMES.get(path) or _name(scene, path)
        for path, neutral in _NEUTRAL.items()
        if scene.path_resolve(path) != neutral or (path in _ANIMATED and _live_curves(scene, path))
    ]


def _name(scene: Any, path: str) -> str:
    owner, _, name = path.rpartition(".")
    return scene.path_resolve(owner).bl_rna.properties[name].name
