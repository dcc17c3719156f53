"""The effects, one to a file, and what they share."""

import pkgutil
from functools import cache
from importlib import import_module

from ..errors import unknown
from .effect import Effect


@cache
def all_effects() -> dict[str, type[Effect]]:
    """Every effect by name. A file is an effect when it holds one named after itself."""
    return {
        found.name: member
        for found in pkgutil.iter_modules(__path__)
        for member in vars(import_module(f"{__name__}.{found.name}")).values()
        if isinstance(member, type) and getattr(member, "name", None) == found.name
    }


def effect_named(name: str) -> type[Effect]:
    if name not in all_effects():
        raise unknown("effect", name, all_effects())
    return all_effects()[name]
