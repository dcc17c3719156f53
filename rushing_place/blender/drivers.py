"""Drivers made of simple expressions, which Blender runs with scripts turned off."""

from collections.abc import Sequence
from typing import NamedTuple

from bpy.types import ID, Driver, FCurve, Object, Scene, bpy_struct

from .keyframes import drivers
from .names import scene_property


class Read(NamedTuple):
    """A driver's variable: a property of a data-block or, with none, of what is being shown."""

    block: ID | None
    path: str
    fallback: float = 0
    shown: str = "SCENE"
    """With no data-block, whether the path begins at the "SCENE" or at the "VIEW_LAYER"."""


class Transform(NamedTuple):
    """A driver's variable: one part of an object's place in the world, such as "LOC_X"."""

    obj: Object
    part: str
    bone: str = ""


Variable = Read | Transform


def property_path(key: str, index: int | None = None) -> str:
    """The path of a custom property, or of one of its parts."""
    return f'["{key}"]' + ("" if index is None else f"[{index}]")


def scene_path(name: str, index: int | None = None) -> str:
    """The same for one of the scene's values that `names` declares."""
    return property_path(scene_property(name), index)


def drive(
    owner: bpy_struct, path: str, index: int, expression: str, **variables: Variable
) -> FCurve:
    """Replace the property's driver. `index` is -1 for a single value."""
    owner.driver_remove(path, index)
    curve = owner.driver_add(path, index)
    curve.keyframe_points.clear()  # They would snap values near 0 and 1.
    for name, source in variables.items():
        _add_variable(curve.driver, name, source)
    curve.driver.expression = expression
    return curve


def publish(
    scene: Scene, name: str, *expressions: str, **variables: Variable | Sequence[Variable]
) -> None:
    """A driven custom property of the scene, with a part for each expression.

    A variable is the same for every part, or is a list with one for each.
    """
    is_single = len(expressions) == 1
    scene[scene_property(name)] = 0.0 if is_single else [0.0] * len(expressions)
    for index, expression in enumerate(expressions):
        reads = {
            key: read if isinstance(read, Variable) else read[index]
            for key, read in variables.items()
        }
        drive(scene, scene_path(name), -1 if is_single else index, expression, **reads)


def withdraw(scene: Scene, *names: str) -> None:
    """Take away custom properties of the scene, and their drivers."""
    for name in names:
        for curve in drivers(scene, scene_path(name)):
            scene.animation_data.drivers.remove(curve)
        scene.pop(scene_property(name), None)
    scene.update_tag()


def _add_variable(driver: Driver, name: str, source: Variable) -> None:
    variable = driver.variables.new()
    variable.name = name
    if isinstance(source, Transform):
        variable.type = "TRANSFORMS"
        target = variable.targets[0]
        target.id, target.transform_type, target.bone_target = source
        return
    variable.type = "SINGLE_PROP" if source.block else "CONTEXT_PROP"
    target = variable.targets[0]
    if source.block:
        target.id_type, target.id = source.block.id_type, source.block
    else:
        target.context_property = f"ACTIVE_{source.shown}"
    target.data_path = source.path
    # Without a fallback, a path that is missing for a moment would disable the driver.
    target.use_fallback_value, target.fallback_value = True, source.fallback
