"""The small frame that looks are tried on, and the part of it that makes a thumbnail."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .fitting import Floats
from .frame import FRAME_INPUTS

TRIAL_PIXELS = 960 * 540
"""Any smaller, and the finest marks would have too few pixels to show what they are."""
_DETAIL_SIDE = 256


class Detail(NamedTuple):
    """A square region of a frame, in pixels from the top left."""

    left: int
    top: int
    side: int

    @classmethod
    def around(cls, subject: Floats | None, width: int, height: int) -> "Detail":
        """`subject` is a matte of any size, with row 0 at the top. With none, it is the middle."""
        side = min(_DETAIL_SIDE, height, width)
        row, column = height / 2, width / 2
        if subject is not None and (subject > 0.5).any():
            rows, columns = (np.array(np.nonzero(subject > 0.5)) + 0.5) * height / len(subject)
            # A figure that does not fit keeps its head.
            row = min(float(np.median(rows)), rows.min() + side * 0.42)
            column = float(np.median(columns[rows < row + side / 2]))
        left, top = np.clip([column - side / 2, row - side / 2], 0, [width - side, height - side])
        return cls(int(left), int(top), side)

    def cut_from(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """The inputs of this region alone, with which a look makes the whole frame's marks."""
        (height, width), (left, top, side) = inputs["image"].shape[:2], self
        cut = {
            "cut_before": np.array([left, height - side - top, 0.0]),
            "cut_after": np.array([width - side - left, top, 0.0]),
        }
        return cut | {
            name: each[top : top + side, left : left + side] if FRAME_INPUTS[name].varies else each
            for name, each in inputs.items()
        }
