"""Between the "#rrggbb" of presets and the linear light that Blender holds."""

from collections.abc import Iterable

from mathutils import Color


def colour_light(code: str) -> tuple[float, float, float, float]:
    light = Color([part / 255 for part in bytes.fromhex(code[1:])]).from_srgb_to_scene_linear()
    return light.r, light.g, light.b, 1


def colour_code(light: Iterable[float]) -> str:
    shown = Color(list(light)[:3]).from_scene_linear_to_srgb()
    return "#" + bytes(round(min(max(part, 0), 1) * 255) for part in shown[:]).hex()
