"""Showing the look in 3D viewports, through Blender's viewport compositor."""

from typing import Any

from bpy.types import Context, Scene, View3DShading

from .. import live

# Material Preview is EEVEE whatever the scene's engine is.
_PREVIEW = {
    "type": "MATERIAL",
    "use_scene_lights": True,
    "use_scene_world": True,
    "use_compositor": "ALWAYS",
}

# Each viewport's earlier shading, by its address.
_earlier: dict[int, dict[str, Any]] = {}
_before_zones: dict[int, dict[str, tuple[Any, Any]]] = {}


def viewports(context: Context) -> list[Any]:
    """The shading of the viewport in use or, from elsewhere, of every one on screen."""
    areas = [context.area] if context.area and context.area.type == "VIEW_3D" else []
    areas = areas or (context.screen.areas if context.screen else [])
    return [area.spaces.active.shading for area in areas if area.type == "VIEW_3D"]


def is_previewing(shading: View3DShading, scene: Scene) -> bool:
    # Of the engines, only EEVEE gives a viewport the depth and normals that outlines need.
    return live.draws_with_eevee(shading, scene) and shading.use_compositor != "DISABLED"


def start_preview(shading: View3DShading) -> None:
    stop_zones(shading)
    live.switch(shading, False)
    earlier = {name: getattr(shading, name) for name in _PREVIEW}
    # Someone who leaves the preview by the shading buttons has changed only the type.
    _earlier[shading.as_pointer()] = earlier | _earlier.get(shading.as_pointer(), {})
    _earlier[shading.as_pointer()]["type"] = shading.type
    for name, value in _PREVIEW.items():
        setattr(shading, name, value)


def restore_shading(shading: View3DShading) -> None:
    for name, value in _earlier.pop(shading.as_pointer(), {}).items():
        if getattr(shading, name) == _PREVIEW[name]:
            setattr(shading, name, value)


def stop_preview(shading: View3DShading, scene: Scene) -> None:
    restore_shading(shading)
    if is_previewing(shading, scene):
        shading.use_compositor = "DISABLED"


def start_zones(shading: View3DShading, scene: Scene) -> None:
    """Zones need the scene's own light, before the compositor has put the look on it."""
    wanted = _PREVIEW | {"use_compositor": "DISABLED", live.SWITCH: False}
    if shading.type == "RENDERED" and live.draws_with_eevee(shading, scene):
        del wanted["type"]
    changes = {name: (getattr(shading, name), value) for name, value in wanted.items()}
    _before_zones[shading.as_pointer()] = changes
    for name, value in wanted.items():
        setattr(shading, name, value)
    live.switch_zones(shading, True)


def stop_zones(shading: View3DShading) -> None:
    live.switch_zones(shading, False)
    for name, (earlier, ours) in _before_zones.pop(shading.as_pointer(), {}).items():
        if getattr(shading, name) == ours:
            setattr(shading, name, earlier)
