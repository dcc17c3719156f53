"""Finding the classes to register, so that a new operator is one file."""

import importlib
import pkgutil
from types import ModuleType
from typing import Any


def classes_in(package: ModuleType) -> list[Any]:
    """Each class with a `bl_idname` of its own. Panels come in their order."""
    names = [each.name for each in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")]
    found = [
        member
        for name in names
        for member in vars(importlib.import_module(name)).values()
        if isinstance(member, type) and member.__module__ == name and "bl_idname" in vars(member)
    ]
    return sorted(found, key=lambda each: getattr(each, "bl_order", 0))
