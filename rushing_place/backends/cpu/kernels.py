"""Compiling kernels, once for each machine.

numba caches only functions that live in files, and misses changes to what they call. So each
kernel is written to a module of its own, named by a hash of all that goes into it.
"""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType

from .disk import cached_file

_MODULE = f"""\
from numba import njit

from {__package__} import gathering, series
from {__package__}.primitives import written_by


{{}}

instructions = written_by(source)


@njit(cache=True, nogil=True, no_cfunc_wrapper=True)
def kernel(*integers):
    instructions(integers)
"""


_WORDS = b"".join(
    Path(__file__).with_name(f"{name}.py").read_bytes()
    for name in ("gathering", "primitives", "registers", "series")
)


@cache
def compiled(source: str) -> Callable[..., None]:
    text = _MODULE.format(source)
    path = cached_file(text.encode() + _WORDS, ".py", text.encode)
    module = sys.modules[path.stem] = ModuleType(path.stem)
    # Not imported: on a full disk Python 3.11 leaves half a .pyc, which fails every later run.
    exec(compile(text, path, "exec"), vars(module))
    kernel: Callable[..., None] = module.kernel
    return kernel
