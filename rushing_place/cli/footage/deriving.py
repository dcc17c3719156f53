"""Working out the passes that a frame lacks, from the renderer's own or from the picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from ...effects.frame import FRAME_INPUTS
from ...pixel.values import Value
from ..progress import console
from . import colour
from .frames import Frame, Inputs, Pixels

if TYPE_CHECKING:
    from ...backends.cpu.formulas import Formula


class Deriver:
    """It says once which passes are only estimates. Use it from one thread."""

    def __init__(self, wanted: Sequence[str], *, is_quiet: bool = False) -> None:
        self._wanted = [FRAME_INPUTS[name] for name in wanted]
        self._noted: set[str] = set(wanted if is_quiet else ())

    def completed(self, frame: Frame) -> Inputs:
        frame = replace(frame, inputs=frame.inputs | {"image": _erased(frame.inputs["image"])})
        lacking = [each for each in self._wanted if each.name not in frame.inputs]
        estimated = {each.name: each.estimate for each in lacking if each.estimate}
        derived = {
            each.name: each.formula
            for each in lacking
            if each.formula and frame.ingredients.keys() & each.needs
        }
        if not estimated and not derived:
            return frame.inputs
        guessed = [name for name in estimated if estimated[name] is not FRAME_INPUTS[name].formula]
        if news := [name for name in guessed if name not in (*derived, *self._noted)]:
            self._noted.update(news)
            names = " and ".join(news).replace("_", " ")
            console.print(f"Note: With no colour pass, the picture gives an estimate of {names}.")
        given = dict(frame.ingredients)
        if "picture" not in given:
            image = frame.inputs["image"]
            given["picture"] = colour.linear_light(image[..., :3]).astype("float32")
            if image.shape[2] == 4:  # A render's is premultiplied.
                given["picture"] *= colour.as_floats(image[..., 3:])
        formulas = estimated | derived
        return frame.inputs | {name: _compiled(each)(given) for name, each in formulas.items()}


def _erased(image: Pixels) -> Pixels:
    """A cut-out can keep its colours where it is clear, and lines would bring them back."""
    alpha = image[..., 3:]
    return image if alpha.all() else image * (alpha > 0)


@cache
def _compiled(formula: Callable[[], Value]) -> "Formula":
    from ...backends.cpu.formulas import Formula  # Most looks need not wait for numba here.

    return Formula(formula().node)
