"""Measure how regular stipple is, on many views of a floor, a wall and a ball.

python3 scripts/start.py measurements/marks
"""

from itertools import product

import numpy as np

from rushing_place.backends.cpu import Stylizer
from rushing_place.effects.look import Look, Step
from rushing_place.effects.stipple import Stipple
from scripts.testbed import forms
from scripts.testbed.patterns import regularity

IN_BLENDER = False

_SIZE, _PATCH = 256, np.s_[110:238, 64:192]
_TURNS = np.linspace(-0.7, 0.7, 8)
_VIEWS = {
    "floor": (forms.floor, 0.15, 4),
    "wall": (forms.wall, 0.3, 4),
    "ball": (forms.ball, 0.3, 2.5),
}


def main() -> None:
    # Marks are as many pixels wide as they are at 720p.
    dot_size, density = float(Stipple.dot_size.default) * 720 / _SIZE, 190 * _SIZE / 720
    steps = [
        Step.of("stipple", anchor="surface", smooth=True, dot_size=dot_size),
        Step.of("dither", anchor="surface", pattern="blue-noise", density=density),
    ]
    print("| Effect | Form | Median | Nine in ten | Worst |")
    for step, (name, (form, tilt, away)) in product(steps, _VIEWS.items()):
        stylizer = Stylizer(Look.of(step))
        found = [
            regularity(
                stylizer(forms.seen(form, tone, _SIZE, turn, tilt, away))[_PATCH][..., 0] / 255
            )
            for turn, tone in product(_TURNS, (0.4, 0.6, 0.75, 0.9))
        ]
        figures = (f"{each:.1f} |" for each in np.percentile(found, (50, 90, 100)))
        print(f"| `{step.effect.name}` | {name} |", *figures)


if __name__ == "__main__":
    main()
