"""A day's settings and moments as custom properties of the scene, which stock Blender can edit."""

import re
from typing import Any

from bpy.types import Scene

from ...blender.colours import colour_code, colour_light
from ...blender.names import PREFIX, RP_TIME_OF_DAY, moment_property, scene_property
from ...blender.units import metre
from ...effects.parameters import Colour, Setting, Toggle
from .day_values import MOMENT, SETTINGS, WHOLE, Day, Declared, Values

_FIRST_HOUR = 15.0
_LENGTHS = [
    scene_property(name) for name, each in SETTINGS.items() if getattr(each, "unit", "") == "metres"
]
_SOFT_RANGES = {"strength": (0, 4), "mist": (0, 10), "distance": (10, 2000), "height": (0, 200)}


def moment_numbers(scene: Scene) -> list[int]:
    """A moment keeps its number for life, so keyframes on it stay with it."""
    found = (re.fullmatch(rf"{PREFIX}moment_(\d+)_hour", key) for key in scene.keys())  # noqa: SIM118
    return sorted(int(match[1]) for match in found if match)


def held_values(day: Day) -> Values:
    """The day as custom properties hold it, by their names. Lengths are still in metres."""
    held = {scene_property(name): value for name, value in day.settings.items()}
    for number, moment in enumerate(day.moments, 1):
        for name, value in moment.items():
            if isinstance(MOMENT[name], Colour):
                value = colour_light(str(value))[:3]
            held[moment_property(number, name)] = value
    return held


def scene_values(scene: Scene) -> Values:
    """The scene's day in the form of `held_values`, with colours not rounded to codes."""
    held = {key: scene[key] for key in _declared(scene) if key in scene}
    return held | {key: held[key] / metre(scene) for key in _LENGTHS if key in held}


def write_values(scene: Scene, held: Values) -> None:
    """Replace the day. North belongs to the scene, so it stays unless it is given."""
    for key in _declared(scene):
        if key != scene_property("north"):
            scene.pop(key, None)
    for key, value in held.items():
        scene[key] = value * metre(scene) if key in _LENGTHS else value
    complete(scene)


def complete(scene: Scene) -> None:
    """Give every property its type, range and tooltip, and a value if it has none."""
    hour = scene.get(RP_TIME_OF_DAY)
    scene[RP_TIME_OF_DAY] = float(hour) if isinstance(hour, int | float) else _FIRST_HOUR
    scene.id_properties_ui(RP_TIME_OF_DAY).update(
        description="Solar time in hours. Past 24 it runs into the next day",
        default=_FIRST_HOUR,
        soft_min=0,
        soft_max=24,
        step=10,
        precision=2,
    )
    for key, declared in _declared(scene).items():
        _declare(scene, key, declared)


def erase(scene: Scene) -> None:
    for key in (RP_TIME_OF_DAY, *_declared(scene)):
        scene.pop(key, None)


def read_day(scene: Scene, name: str) -> Day:
    """The scene's day on this frame, as a preset can hold it."""
    held = scene_values(scene)
    settings = {key: _written(held[scene_property(key)], each) for key, each in SETTINGS.items()}
    moments = [
        {key: _written(scene[moment_property(number, key)], each) for key, each in MOMENT.items()}
        for number in moment_numbers(scene)
    ]
    return Day(name, "", settings, sorted(moments, key=lambda moment: moment["hour"]))


def _declared(scene: Scene) -> dict[str, Declared]:
    found = {scene_property(name): each for name, each in SETTINGS.items()}
    for number in moment_numbers(scene):
        found |= {moment_property(number, name): each for name, each in MOMENT.items()}
    return found


def _declare(scene: Scene, key: str, declared: Declared) -> None:
    shown: dict[str, Any] = {"description": declared.tip}
    if isinstance(declared, Colour):
        scene[key] = [float(part) for part in scene.get(key, (0, 0, 0))]
        shown |= {"subtype": "COLOR", "min": 0, "soft_max": 1}
    elif isinstance(declared, Toggle):
        scene[key] = bool(scene.get(key, declared.default))
        shown["default"] = declared.default
    else:
        kind = int if key.removeprefix(PREFIX) in WHOLE else float
        unit, default = metre(scene) if key in _LENGTHS else 1, float(declared.default)
        scene[key] = kind(scene.get(key, default * unit))
        soft = _SOFT_RANGES.get(key.rpartition("_")[2], declared.range)
        ends = ("min", "max", "soft_min", "soft_max", "default")
        numbers = (kind(each * unit) for each in (*declared.range, *soft, default))
        shown |= zip(ends, numbers, strict=True)
        if kind is float:
            shown |= {"precision": 2 if soft[1] <= 24 else 1, "step": 10 if soft[1] <= 24 else 100}
        if key in _LENGTHS:
            shown["subtype"] = "DISTANCE"
    scene.id_properties_ui(key).update(**shown)


def _written(held: Any, declared: Declared) -> Setting:  # noqa: ANN401
    if isinstance(declared, Colour):
        return colour_code(held)
    if isinstance(declared, Toggle):
        return bool(held)
    return round(min(max(held, declared.range[0]), declared.range[1]), 4)
