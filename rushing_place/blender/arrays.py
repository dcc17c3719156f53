"""Reading one property of every item of a collection at once."""

from typing import Any

import numpy as np
from bpy.types import bpy_prop_collection
from numpy.typing import DTypeLike, NDArray


def read_array(
    items: "bpy_prop_collection[Any]", name: str, width: int, kind: DTypeLike = np.float32
) -> NDArray[Any]:
    """A row of `width` numbers for each item."""
    values = np.empty((len(items), width), kind)
    items.foreach_get(name, values.ravel())
    return values
