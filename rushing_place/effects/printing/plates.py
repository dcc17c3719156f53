"""One plate of a print: its settings, and the screen that breaks its tints into marks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...pixel import Scalar, Texture, Vector, function, lift, maximum, mix, switch, turned, vector
from ..anchors import Chart, camera_chart, surface_chart
from ..fractal import anchored_dots
from ..frame import Frame
from ..parameters import Choice, Colour, Count, Number
from ..screens import anchored_cell, round_dots, swelling_lines
from ..spots import covered, softly_covered

SCREENS = {
    "dots": "Round dots on a grid",
    "lines": "Straight lines that swell",
    "grain": "A random grain, as from a stencil",
    "flat": "An even tint, with no marks",
}

_GRAIN_SIZE = 256
_GRAIN_TEXELS = 5  # from one grain to the next
_FINEST_GRAIN = 2.2  # pixels: anything finer could only shimmer


def _grain() -> NDArray[np.float64]:
    """Noise of one size, with every level equally common."""

    def summed(values: NDArray[np.int64], rounds: int) -> NDArray[np.int64]:
        for axis in (0, 1) * rounds:
            values = np.roll(values, -1, axis) + 2 * values + np.roll(values, 1, axis)
        return values

    fine = summed(np.random.RandomState(5).randint(0, 256, (_GRAIN_SIZE,) * 2).astype(np.int64), 2)
    order = np.argsort((fine * 16**2 - summed(fine, 2)).ravel(), kind="stable")
    return np.rint(np.argsort(order) * 255 / order.size) / 255


GRAIN = Texture("Grain", _grain, (_GRAIN_SIZE, _GRAIN_SIZE), smooth=True)


class Plate(NamedTuple):
    ink: Vector
    screen: Scalar
    angle: Scalar
    fineness: Scalar


def plate_parameters(
    inks: Count, number: int, ink: str, angle: float, fineness: float = 1
) -> tuple[Colour, Choice, Number, Number]:
    """The declarations behind a `Plate`, which matter when there are this many inks."""
    section, when = f"Plate {number}", {"inks": inks.at_least(number)} if number > 1 else None
    return (
        Colour(ink, when=when, tip="The colour of this ink, printed solid on white"),
        Choice(SCREENS, section=section, when=when, tip="The marks that make this ink's tints"),
        Number(
            angle,
            range=(-180, 180),
            unit="degrees",
            section=section,
            when=when,
            tip="How far this screen is turned. Keep strong inks 30° apart",
        ),
        Number(
            fineness,
            range=(0.25, 4),
            section=section,
            when=when,
            tip="What the density is multiplied by on this plate",
        ),
    )


def screened(
    frame: Frame, plate: Plate, share: Scalar, density: Scalar, anchor: Scalar, smooth: Scalar
) -> Scalar:
    """How much of the pixel is inked by marks that cover `share` of the area."""
    density *= plate.fineness
    cell = anchored_cell(frame, anchor, density, plate.angle)
    dots, lines = (marks(share, *cell, smooth) for marks in (round_dots, swelling_lines))

    spacing = maximum(frame.height * 0.5 / density, _FINEST_GRAIN)
    on_page = grain_on_page(frame.place(frame.height), spacing, plate.angle, share, smooth)
    pairs = zip(camera_chart(frame), surface_chart(frame), strict=True)
    chart = Chart(*(switch(anchor, view, view, surface) for view, surface in pairs))
    on_chart = grain_on_chart(*chart, spacing, plate.angle, share, smooth)
    return switch(plate.screen, dots, lines, switch(anchor, on_page, on_chart, on_chart), share)


@function
def grain_on_page(
    pixel: Vector, spacing: Scalar, angle: Scalar, share: Scalar, smooth: Scalar
) -> Scalar:
    """How much of a pixel is covered by grains this many pixels apart. Each angle has its own."""
    found = GRAIN.at(turned(pixel * (_GRAIN_TEXELS / spacing), angle) + angle * 90).x - 0.5
    # Reading between texels makes the middle levels too common. This fit spreads them again.
    threshold = (found * found * -1.2 + 1.3) * found + 0.5
    return mix(covered(threshold, share), softly_covered(threshold, share, 1.5 / spacing), smooth)


@function
def grain_on_chart(
    place: Vector,
    across: Vector,
    upward: Vector,
    spacing: Scalar,
    angle: Scalar,
    share: Scalar,
    smooth: Scalar,
) -> Scalar:
    """The same, fixed to a chart. Each angle reads another part of it."""
    moved = place + vector(0.618, 0.382) * angle
    return mix(*anchored_dots(moved, across, upward, spacing * 1.3, lift(0), share), smooth)
