"""Panels and operators.

Enabling the extension must be quick, so the modules imported here load the effects, and numpy with
them, only inside their functions.
"""

import bpy

from . import add_menu, hooks, live, operators, panels, picker, upkeep
from .discovery import classes_in, modules_in

_CLASSES = [*classes_in(operators), *classes_in(panels)]
OPERATORS = [each for each in _CLASSES if issubclass(each, bpy.types.Operator)]
PANELS = [each for each in _CLASSES if issubclass(each, bpy.types.Panel)]
_PARTS = (picker, live, upkeep, add_menu, *modules_in(hooks))
_register_classes, _unregister_classes = bpy.utils.register_classes_factory(_CLASSES)


def register() -> None:
    _register_classes()
    for part in _PARTS:
        part.register()


def unregister() -> None:
    for part in reversed(_PARTS):
        part.unregister()
    _unregister_classes()
