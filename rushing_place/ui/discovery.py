"""Finding what to register, so that a new operator, panel or hook is one file in its feature."""

import importlib
import os
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from bpy.types import Menu, Operator, Panel

Kind = TypeVar("Kind")


def features() -> list[ModuleType]:
    """The package of each feature."""
    folder = Path(__file__).parent
    names = [name for name in _names_in(folder) if folder.joinpath(name).is_dir()]
    return [importlib.import_module(f".{name}", __package__) for name in names]


def modules_named(name: str, packages: list[ModuleType]) -> list[ModuleType]:
    """From each package, its module of this name, or its package of this name with its modules."""
    modules = []
    for package in packages:
        present = _names_in(package.__path__[0])
        if name in present or f"{name}.py" in present:
            modules.append(found := importlib.import_module(f"{package.__name__}.{name}"))
            files = _names_in(found.__path__[0]) if hasattr(found, "__path__") else []
            stems = (file.removesuffix(".py") for file in files if file.endswith(".py"))
            modules += [importlib.import_module(f"{found.__name__}.{stem}") for stem in stems]
    return modules


@cache
def _names_in(folder: Path | str) -> list[str]:
    return sorted(entry.name for entry in os.scandir(folder) if entry.name[0] not in "_.")


def classes_in(modules: list[ModuleType]) -> list[type[Menu | Operator | Panel]]:
    """Each class with a `bl_idname` of its own, sorted by `bl_order`."""
    found = [
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and member.__module__ == module.__name__
        if "bl_idname" in vars(member)
    ]
    return sorted(found, key=lambda each: getattr(each, "bl_order", 0))


def instances_in(modules: list[ModuleType], kind: type[Kind]) -> list[Kind]:
    members = (member for module in modules for member in vars(module).values())
    return list(dict.fromkeys(member for member in members if isinstance(member, kind)))
