"""Panels and operators.

Enabling the extension must be quick, so the modules imported here load the effects, and numpy with
them, only inside their functions.
"""

import bpy

from . import add_menu, live
from .discovery import classes_at, modules_at

_CLASSES = [*classes_at("operators/*"), *classes_at("panel")]
OPERATORS = [each for each in _CLASSES if issubclass(each, bpy.types.Operator)]
PANELS = [each for each in _CLASSES if issubclass(each, bpy.types.Panel)]
_PARTS = (live, add_menu, *modules_at("hooks/*"))
_register_classes, _unregister_classes = bpy.utils.register_classes_factory(_CLASSES)


def register() -> None:
    _register_classes()
    for part in _PARTS:
        part.register()


def unregister() -> None:
    for part in reversed(_PARTS):
        part.unregister()
    _unregister_classes()
