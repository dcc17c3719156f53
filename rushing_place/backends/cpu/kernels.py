"""Compiling kernels, once for each machine.

numba caches only functions that live in files, and misses changes to what they call. So each
kernel is written to a module of its own, named by a hash of all that goes into it.
"""

import importlib.util
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from .disk import cached_file

_HEAD = f"""\
from math import atan2

from numba import njit

from {__package__}.primitives import f, int32, llvm, on_stack, pick, pointer


@njit(cache=True, nogil=True, error_model="numpy")
"""


@cache
def compiled(source: str) -> Callable[..., None]:
    text = _HEAD + source
    primitives = Path(__file__).with_name("primitives.py").read_bytes()
    path = cached_file(text.encode() + primitives, ".py", text.encode)
    name = path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    kernel: Callable[..., None] = module.kernel
    return kernel
