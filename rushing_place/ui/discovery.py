"""Finding what to register, so that a new operator, panel or hook is one file in its feature."""

import importlib
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from bpy.types import Menu, Operator, Panel

Kind = TypeVar("Kind")
_UI = Path(__file__).parent


def modules_named(name: str) -> list[ModuleType]:
    """From every feature, its module of this name, or the modules in its folder of this name."""
    names = []
    for feature in sorted(each.name for each in _UI.iterdir() if each.is_dir()):
        if _UI.joinpath(feature, f"{name}.py").is_file():
            names.append(f".{feature}.{name}")
        elif (folder := _UI.joinpath(feature, name)).is_dir():
            stems = sorted(path.stem for path in folder.iterdir() if path.suffix == ".py")
            names += [f".{feature}.{name}.{stem}" for stem in stems if stem[0] not in "_."]
    return [importlib.import_module(each, __package__) for each in names]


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
