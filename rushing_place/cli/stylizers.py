"""A back end for `stylize`, in this process or in one Blender that serves the whole job."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import numpy as np

from ..effects.look import Look
from ..effects.presets import save_look
from ..files import writing
from .footage.frames import Pixels

Stylize = Callable[[dict[str, Any]], Pixels]


@contextmanager
def backend_named(name: str, blender: str | None) -> Iterator[Callable[[Look], Stylize]]:
    if name == "cpu":
        yield on_cpu
        return
    from .blender import find_blender
    from .extension import installed_profile

    with installed_profile(find_blender(blender)).start("serve_frames", {"backend": name}) as task:
        numbers = count()

        def in_blender(look: Look) -> Stylize:
            preset = task.scratch / f"{next(numbers)}.toml"
            given, result = task.scratch / "inputs.npz", task.scratch / "result.npy"
            save_look(look, preset)

            def stylize(inputs: dict[str, Any]) -> Pixels:
                with writing(given):
                    np.savez(given, **inputs)
                task.ask(preset=str(preset), inputs=str(given), result=str(result))
                return np.load(result)

            return stylize

        yield in_blender


def on_cpu(look: Look) -> Stylize:
    # Where SciPy is installed, numba would load its linear algebra, which no kernel uses.
    sys.modules.setdefault("scipy.linalg", None)  # type: ignore[arg-type]
    # Imported at the first frame, while the next ones are being read.
    from ..backends.cpu import Stylizer

    return Stylizer(look)
