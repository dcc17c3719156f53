"""Finding what to register, so that a new operator, panel or hook is one file in its feature."""

import importlib
import os
from types import ModuleType
from typing import TypeVar

from bpy.types import Menu, Operator, Panel

Kind = TypeVar("Kind")


def features() -> list[ModuleType]:
    """The package of each feature."""
    folders = (each.name for each in os.scandir(os.path.dirname(__file__)) if each.is_dir())
    names = sorted(name for name in folders if name[0] not in "_.")
    return [importlib.import_module(f".{name}", __package__) for name in names]


def modules_named(name: str, packages: list[ModuleType]) -> list[ModuleType]:
    """From each package, its module of this name, or the modules in its folder of this name."""
    names = []
    for package in packages:
        # Through `os`, since `pathlib` would add a twentieth to the time of enabling.
        folder = f"{package.__path__[0]}/{name}"
        if os.path.isfile(f"{folder}.py"):
            names.append(f"{package.__name__}.{name}")
        elif os.path.isdir(folder):
            stems = sorted(file[:-3] for file in os.listdir(folder) if file.endswith(".py"))
            names += [f"{package.__name__}.{name}.{stem}" for stem in stems if stem[0] not in "_."]
    return [importlib.import_module(each) for each in names]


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
