"""Writing an array to a mesh as an attribute of its points."""

import numpy as np
from bpy.types import Mesh
from numpy.typing import ArrayLike


def store(mesh: Mesh, name: str, values: ArrayLike) -> None:
    """Rows of three numbers make a vector attribute, and single numbers a float one."""
    kind, part = ("FLOAT_VECTOR", "vector") if np.ndim(values) == 2 else ("FLOAT", "value")
    mesh.attributes.new(name, kind, "POINT").data.foreach_set(part, np.ravel(values).astype("f"))
