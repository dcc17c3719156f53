"""Draw the manual's pictures of marks into docs/images.

python3 scripts/start.py pictures/marks
"""

import numpy as np
from PIL import Image, ImageDraw

from rushing_place.backends.cpu import Stylizer
from rushing_place.effects.look import Look, Step
from rushing_place.effects.swatch_atlas import ROWS
from rushing_place.effects.woven_strokes import WOVEN_STROKES
from scripts import IMAGES
from scripts.testbed import forms
from scripts.testbed.slide import Array
from scripts.testbed.strips import SIDE, scanned

IN_BLENDER = False

_SIZE = 300
_MARKS: dict[str, tuple[str, dict[str, object]]] = {
    "strokes": ("hatching", {"style": "strokes", "density": 66}),
    "engraved": ("hatching", {"style": "engraved", "density": 60, "wobble": 0.1}),
    "gouged": ("hatching", {"style": "gouged", "density": 36, "stroke_length": 9}),
    "halftone": ("halftone", {"density": 50}),
    "stipple": ("stipple", {"dot_size": 8}),
    "swatches": ("swatches", {"swatch_size": 480}),
}


def lit_torus() -> dict[str, Array]:
    inputs = forms.seen(forms.torus, 1, _SIZE, turn=0.4, tilt=0.75, away=4.4)
    rest = inputs["rest"].astype(float)
    sun = np.array([0.8, 0.1, 0.6])
    facing = (forms.torus(rest + sun * 1e-3) - forms.torus(rest)) / 1e-3
    tone = np.where(inputs["depth"] < 1e9, (facing * 0.5 + 0.52).clip(0.1, 1), 1)
    inputs["image"][..., :3] = np.rint(tone * 255)[..., None]
    return inputs


def main() -> None:
    inputs, sheet = lit_torus(), Image.new("L", (_SIZE * 3, _SIZE * 2))
    for index, (label, (effect, values)) in enumerate(_MARKS.items()):
        marks = Step.of(effect, anchor="surface", smooth=True, **values)
        tile = Image.fromarray(
            Stylizer(Look.of(marks, Step.of("outline", smooth=True, split=0, width=5)))(inputs)[
                ..., 0
            ]
        )
        ImageDraw.Draw(tile).text((6, 4), label, 0, font_size=16)
        sheet.paste(tile, (index % 3 * _SIZE, index // 3 * _SIZE))
    sheet.save(IMAGES / "marks.png", optimize=True)

    swatches = [WOVEN_STROKES.texels[slot * ROWS :][:SIDE, :SIDE, 1] for slot in (0, 1, 3, 5, 7)]
    strip = np.rint(scanned(swatches)[::-1, :, :3] * 255).astype(np.uint8)
    Image.fromarray(strip).quantize(64).save(IMAGES / "swatch-strip.png", optimize=True)


if __name__ == "__main__":
    main()
