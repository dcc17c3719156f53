"""Drivers that Blender skips when scripts are off, as they are on a farm."""

import ast
import math
from collections.abc import Collection, Iterator

from bpy.types import ID, Driver, FCurve

# What Blender lets an expression name in a file that it does not trust.
_TRUSTED = {
    *(name for name in dir(math) if not name.startswith("_")),
    *("all", "any", "bool", "float", "int", "len", "max", "min", "pow", "round", "sum"),
    *("clamp", "lerp", "smoothstep", "frame"),
}


def scripted_drivers(blocks: Collection[ID]) -> Iterator[tuple[ID, FCurve]]:
    """The data-block and the curve of each driver that needs scripts."""
    for block in sorted(blocks, key=lambda each: each.name_full):
        for curve in drivers_of(block):
            if not curve.mute and _needs_scripts(curve.driver):
                yield block, curve


def drivers_of(block: ID) -> Iterator[FCurve]:
    for holder in (block, getattr(block, "node_tree", None)):
        if animation := getattr(holder, "animation_data", None):
            yield from animation.drivers


def _needs_scripts(driver: Driver) -> bool:
    if driver.type != "SCRIPTED" or driver.is_simple_expression:
        return False
    try:
        parts = list(ast.walk(ast.parse(driver.expression.strip(), mode="eval")))
    except SyntaxError:  # It does nothing on any machine.
        return False
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    names |= {part.attr for part in parts if isinstance(part, ast.Attribute)}
    return not names <= _TRUSTED | {variable.name for variable in driver.variables}
