"""Panels and operators.

Enabling the extension must be quick, so the modules imported here load the effects, and numpy with
them, only inside their functions.
"""

import bpy

from . import live, operators, panels, picker, upkeep

_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (*operators.CLASSES, *panels.CLASSES)
)


def register() -> None:
    _register_classes()
    picker.register()
    live.register()
    upkeep.register()


def unregister() -> None:
    upkeep.unregister()
    live.unregister()
    picker.unregister()
    _unregister_classes()
