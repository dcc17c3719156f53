"""What is slow to make, kept on disk under a hash of all that goes into it."""

import hashlib
import inspect
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...cache import cache_folder
from ...pixel.sampling import Texture


def cached_file(recipe: bytes, suffix: str, make: Callable[[], bytes]) -> Path:
    folder = cache_folder() / "kernels"
    path = folder / f"rp_{hashlib.sha256(recipe).hexdigest()[:20]}{suffix}"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
            draft.write(make())
        Path(draft.name).replace(path)
    return path


def table_plane(texture: Texture, channel: int) -> NDArray[np.float32]:
    recipe = Path(inspect.getfile(texture.make)).read_bytes() + f"{texture.name} {channel}".encode()
    path = cached_file(recipe, ".table", lambda: texture.texels[..., channel].tobytes())
    return np.fromfile(path, np.float32).reshape(texture.size[::-1])
