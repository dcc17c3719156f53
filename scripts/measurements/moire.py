"""Measure moire in the marks of each screened or hatched look, at several heights of frame.

python3 scripts/start.py measurements/moire
"""

from rushing_place.backends.cpu import Stylizer
from rushing_place.effects.look import Look
from scripts.testbed.moire import HEIGHTS, marks_of, moire

IN_BLENDER = False

LOOKS = "halftone", "manga", "engraving", "cross-hatch", "pen-and-ink", "woodcut"

if __name__ == "__main__":
    print("| Look |", *(f"{height} |" for height in HEIGHTS))
    for name in LOOKS:
        step = marks_of(name)
        stylizer, density = Stylizer(Look.of(step)), float(step.values["density"])
        print(f"| `{name}` |", *(f"{moire(stylizer, density, each):.1f} |" for each in HEIGHTS))
