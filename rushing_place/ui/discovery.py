"""Finding the classes to register, so that a new operator is one file."""

import importlib
import pkgutil
from types import ModuleType
from typing import Any


def modules_in(package: ModuleType) -> list[ModuleType]:
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(each.name) for each in found]


def classes_in(package: ModuleType) -> list[Any]:
    """Each class with a `bl_idname` of its own. Panels come in their order."""
    found = [
        member
        for module in modules_in(package)
        for member in vars(module).values()
        if isinstance(member, type) and member.__module__ == module.__name__
        if "bl_idname" in vars(member)
    ]
    return sorted(found, key=lambda each: getattr(each, "bl_order", 0))
