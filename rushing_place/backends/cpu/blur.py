"""The blur, as a kernel. It takes what a stage's kernel takes, with weights for uniforms."""

from .source import RUN

# Addresses are the source and the target; the one width is the blur's reach.
_BODY = """\
def kernel(addresses, widths, uniforms, width, height, first, end):
    source, target = pointer(addresses[0], 'float32'), pointer(addresses[1], 'float32')
    reach, sums = widths[0], on_stack('float32', {run})
    for y in range(first, end):
        for start in range(0, width, {run}):
            count = min({run}, width - start)
            for i in range(count):
                sums[i] = f(0)
            for tap in range(-reach, reach + 1):
                weight = uniforms[tap + reach]
{taps}
            for i in range(count):
                target[y * width + start + i] = sums[i]
"""

_ACROSS = """\
                if start + tap >= 0 and start + tap + count <= width:
                    for i in range(count):
                        sums[i] += source[y * width + start + tap + i] * weight
                else:
                    for i in range(count):
                        column = min(max(start + tap + i, 0), width - 1)
                        sums[i] += source[y * width + column] * weight"""

_UPWARD = """\
                row = min(max(y + tap, 0), height - 1) * width + start
                for i in range(count):
                    sums[i] += source[row + i] * weight"""

ACROSS, UPWARD = (_BODY.format(run=RUN, taps=taps) for taps in (_ACROSS, _UPWARD))
