"""Compiling kernels, once for each machine.

numba caches only functions that live in files, and misses changes to what they call. So each
kernel is written to a module of its own, named by a hash of all that goes into it.
"""

import hashlib
import importlib.util
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import platformdirs

_HEAD = f"""\
from numba import njit

from {__package__}.primitives import f, int32, llvm, on_stack, pick, pointer


@njit(cache=True, nogil=True, error_model="numpy")
"""


@cache
def compiled(source: str) -> Callable[..., None]:
    text = _HEAD + source
    primitives = Path(__file__).with_name("primitives.py").read_bytes()
    name = "kernel_" + hashlib.sha256(text.encode() + primitives).hexdigest()[:20]
    folder = platformdirs.user_cache_path("rushing-place", appauthor=False) / "kernels"
    path = folder / f"{name}.py"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(text)
        Path(draft.name).replace(path)
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    kernel: Callable[..., None] = module.kernel
    return kernel
