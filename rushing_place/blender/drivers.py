"""Drivers made of simple expressions, which Blender runs with scripts turned off."""

from dataclasses import dataclass
from typing import Any

from bpy.types import Scene

from .keyframes import drivers
from .names import scene_property


@dataclass(frozen=True)
class Read:
    """A driver's variable: a property of a data-block or, with none, of the scene being shown."""

    block: Any
    path: str
    fallback: float = 0


def property_path(key: str, index: int | None = None) -> str:
    """The path of a custom property, or of one of its parts."""
    return f'["{key}"]' + ("" if index is None else f"[{index}]")


def scene_path(name: str, index: int | None = None) -> str:
    """The same for one of the scene's values that `names` declares."""
    return property_path(scene_property(name), index)


def drive(owner: Any, path: str, index: int, expression: str, **variables: Read) -> Any:
    """Replace the property's driver. `index` is -1 for a single value."""
    owner.driver_remove(path, index)
    curve = owner.driver_add(path, index)
    curve.keyframe_points.clear()
    for name, read in variables.items():
        variable = curve.driver.variables.new()
        variable.name, variable.type = name, "SINGLE_PROP" if read.block else "CONTEXT_PROP"
        target = variable.targets[0]
        if read.block:
            target.id_type, target.id = read.block.id_type, read.block
        target.data_path = read.path
        target.use_fallback_value, target.fallback_value = True, read.fallback
    curve.driver.expression = expression
    return curve


def publish(scene: Scene, name: str, *expressions: str, **variables: Any) -> None:
    """A driven custom property of the scene, with a part for each expression.

    A variable is a `Read`, or a list with one for each part.
    """
    is_single = len(expressions) == 1
    scene[scene_property(name)] = 0.0 if is_single else [0.0] * len(expressions)
    for index, expression in enumerate(expressions):
        reads = {
            key: read[index] if isinstance(read, list) else read for key, read in variables.items()
        }
        drive(scene, scene_path(name), -1 if is_single else index, expression, **reads)


def withdraw(owner: Any, *names: str) -> None:
    """Take away custom properties and their drivers."""
    for name in names:
        for curve in drivers(owner, scene_path(name)):
            owner.animation_data.drivers.remove(curve)
        owner.pop(scene_property(name), None)
    owner.update_tag()
