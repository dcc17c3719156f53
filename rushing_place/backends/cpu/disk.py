"""What is slow to make, kept on disk under a hash of all that goes into it."""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...cache import cache_folder
from ...files import replacing, writable_folder
from ...pixel.sampling import Texture


def kernels_folder() -> Path:
    return cache_folder() / "kernels"


def cached_file(recipe: bytes, suffix: str, make: Callable[[], bytes]) -> Path:
    path = kernels_folder() / f"rp_{hashlib.sha256(recipe).hexdigest()[:20]}{suffix}"
    if not path.exists():
        writable_folder(path.parent)
        with replacing(path) as partial:
            partial.write_bytes(make())
    return path


def table_texels(texture: Texture) -> NDArray[np.float32]:
    recipe = Path(inspect.getfile(texture.make)).read_bytes() + texture.name.encode()
    path = cached_file(recipe, ".table", lambda: texture.texels.tobytes())
    return np.fromfile(path, np.float32).reshape(*texture.size[::-1], 3)
