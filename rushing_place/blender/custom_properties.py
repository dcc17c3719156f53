"""The user's numeric custom properties, which drivers and materials read of what is rendered."""

from bpy.types import Scene, ViewLayer
from bpy.utils import escape_identifier

from .drivers import Read, drive, property_path
from .keyframes import all_curves, drivers

Numbers = float | list[float]


def numbers_of(owner: Scene | ViewLayer) -> dict[str, Numbers]:
    values = {key: getattr(each, "to_list", lambda e=each: e)() for key, each in owner.items()}
    return {key: value for key, value in values.items() if _is_numeric(value)}


def copy_numbers(source: ViewLayer, target: ViewLayer) -> None:
    present = numbers_of(target)
    for key, value in numbers_of(source).items():
        if present.get(key) != value:
            target[key] = value


def unfollowed_numbers(source: Scene, target: Scene) -> list[str]:
    present = numbers_of(target)
    return [
        key
        for key, value in numbers_of(source).items()
        if not drivers(target, _path(key))
        if _is_driven(source, key, value) or present.get(key) != value
    ]


def follow_numbers(source: Scene, target: Scene) -> None:
    """Give the target each of them, driven, so that it follows keyframes too."""
    for key in unfollowed_numbers(source, target):
        value = numbers_of(source)[key]
        target[key] = value if isinstance(value, list) else float(value)
        indices = range(len(value)) if isinstance(value, list) else [-1]
        for index in indices if _is_driven(source, key, value) else ():
            read = Read(source, _path(key, None if index < 0 else index))
            drive(target, _path(key), index, "value", value=read)


def _is_driven(source: Scene, key: str, value: Numbers) -> bool:
    """Blender prints warnings for drivers on a scene's arrays and booleans, though they work."""
    return not isinstance(value, list) or bool(all_curves(source, _path(key)))


def _path(key: str, index: int | None = None) -> str:
    return property_path(escape_identifier(key), index)


def _is_numeric(value: object) -> bool:
    parts = value if isinstance(value, list) else [value]
    return bool(parts) and all(isinstance(each, int | float) for each in parts)
