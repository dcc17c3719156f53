"""The blur, as a kernel. It takes what a stage's kernel takes, with weights for uniforms."""

from .source import HEAD, RUN

# Addresses are the source and the target; the one width is the blur's reach.
_BODY = """\
    source, target = w.pointer(addresses[0], 'float32'), w.pointer(addresses[1], 'float32')
    reach, sums = widths[0], w.on_stack('float32', {run})
    for y in w.each(first, end):
        for start in w.each(0, width, {run}):
            count = w.least(width - start, {run})
            for i in w.each(0, count):
                sums[i] = w.f(0)
            for tap in w.each(reach * -1, reach + 1):
                weight = uniforms[tap + reach]
{taps}
            for i in w.each(0, count):
                target[y * width + start + i] = sums[i]
"""

_ACROSS = """\
                room = w.least(start + tap, width - start - tap - count)
                for is_inside in w.either(room > -1):
                    for i in w.each(0, count):
                        column = start + tap + i
                        column = column if is_inside else w.least(w.most(column, 0), width - 1)
                        sums[i] += source[y * width + column] * weight"""

_UPWARD = """\
                row = w.least(w.most(y + tap, 0), height - 1) * width + start
                for i in w.each(0, count):
                    sums[i] += source[row + i] * weight"""

ACROSS, UPWARD = (HEAD + _BODY.format(run=RUN, taps=taps) for taps in (_ACROSS, _UPWARD))
