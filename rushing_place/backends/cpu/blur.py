"""The blur, as a kernel. It takes what a step's kernel takes, with weights for uniforms.

Each row is blurred upward into a line of the thread's own, and across from there. Several vectors
go together, so that no sum waits for the one before.
"""

import numpy as np

from .planes import Plane
from .registers import LANES
from .source import HEAD

_TOGETHER = 4

# Addresses are the source, the target and the line. Strides are the planes', and the blur's reach.
BLUR = f"""{HEAD}
    source, target, line = (w.pointer(addresses[i], 'float32') for i in range(3))
    stride, reach, last = strides[0], strides[1], w.most(width - {LANES}, 0)
    weights, sums = uniforms.after(reach), [w.on_stack({LANES}) for _ in range({_TOGETHER})]

    def blur_row(into, taps, wanted_next):
        for start in w.each(0, width, {_TOGETHER * LANES}):
            places = [w.least(start + i * {LANES}, last) for i in range({_TOGETHER})]
            for total, x in zip(sums, places):
                total.store(0, w.f(0))
                w.ask_for(wanted_next.after(x))
            for tap in w.each(reach * -1, reach + 1):
                row, weight = taps(tap), w.f(weights[tap])
                for total, x in zip(sums, places):
                    total.store(0, total.load(0) + row.load(x) * weight)
            for total, x in zip(sums, places):
                into.store(x, total.load(0))

    def source_row(y):
        return source.after(w.least(w.most(y, 0), height - 1) * stride)

    for y in w.each(first, end):
        blurred = target.after(y * stride)
        blur_row(line, lambda tap: source_row(y + tap), blurred)
        for x in w.each(0, reach, {LANES}):
            line.store(x * -1 - {LANES}, w.f(line[0]))
            line.store(width + x, w.f(line[width - 1]))
        blur_row(blurred, line.after, source_row(y + reach + 1))
        w.fill_margins(blurred, width)
"""


def new_line(width: int, reach: int) -> Plane:
    margin = reach + 2 * LANES
    return np.zeros(width + 2 * margin, np.float32)[margin:]
