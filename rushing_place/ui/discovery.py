"""Finding what to register, so that a new operator, panel or hook is one file in its feature."""

import importlib
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from bpy.types import Menu, Operator, Panel

Kind = TypeVar("Kind")
_UI = Path(__file__).parent


def modules_at(pattern: str) -> list[ModuleType]:
    """`pattern` is a path in a feature's folder, such as "operators/*"."""
    paths = sorted(path.relative_to(_UI).with_suffix("") for path in _UI.glob(f"*/{pattern}.py"))
    names = (".".join(path.parts) for path in paths if path.name != "__init__")
    return [importlib.import_module(f".{name}", __package__) for name in names]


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
