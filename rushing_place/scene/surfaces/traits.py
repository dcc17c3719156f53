"""The traits of elements, which let other features treat them rightly without naming them."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

_TABLE = Path(__file__).parents[1] / "elements" / "traits.toml"


class Traits(NamedTuple):
    adder: str = ""
    """For an element that is a material: the function in `elements` that adds an object of it."""
    is_air: bool = False
    """A modifier that makes cards in the air. Nothing restyles, paints, frames or lights them."""
    is_solid: bool = True
    """If not, it makes no shore, and restyling a selection that has more in it passes it over."""
    shows_its_mesh: bool = True
    """If not, most of its mesh is clear. Stains pass through, and paint would fill it."""
    is_exported: bool = True


@cache
def element_traits() -> dict[str, Traits]:
    """By the key of the element's node group."""
    return {key: Traits(**row) for key, row in tomllib.loads(_TABLE.read_text("utf-8")).items()}


def elements_where(test: Callable[[Traits], object]) -> set[str]:
    return {key for key, traits in element_traits().items() if test(traits)}
