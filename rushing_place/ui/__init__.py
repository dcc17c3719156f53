"""Panels, operators and hooks, in a folder for each feature.

Enabling the extension must be quick, so the modules imported here load the effects, and numpy with
them, only inside their functions.
"""

import bpy

from . import add_menu
from .common import pictures, upkeep
from .common.handlers import Handlers
from .common.panel import TabPanel
from .discovery import classes_in, features, instances_in, modules_named

_FEATURES = features()
_CLASSES = classes_in(
    [*modules_named("operators", _FEATURES), *_FEATURES, *modules_named("panel", _FEATURES)]
)
OPERATORS = [each for each in _CLASSES if issubclass(each, bpy.types.Operator)]
PANELS = [each for each in _CLASSES if issubclass(each, TabPanel)]

_HOOKS = modules_named("hooks", _FEATURES)
_MODULES = [add_menu, *(module for module in _HOOKS if hasattr(module, "register"))]
_HANDLERS = instances_in(_HOOKS, Handlers)

_register_classes, _unregister_classes = bpy.utils.register_classes_factory(_CLASSES)


def register() -> None:
    _register_classes()
    for module in _MODULES:
        module.register()
    for handlers in _HANDLERS:
        handlers.register()
    upkeep.register(instances_in(_HOOKS, upkeep.Upkeep))


def unregister() -> None:
    upkeep.unregister()
    for handlers in _HANDLERS:
        handlers.unregister()
    for module in reversed(_MODULES):
        module.unregister()
    _unregister_classes()
    pictures.release()
