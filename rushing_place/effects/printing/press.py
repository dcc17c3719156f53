"""What a press does to its plates: they slip, and their ink spreads and lies unevenly."""

from collections.abc import Sequence
from functools import partial

from ...pixel import Scalar, Vector, clamp, dot, function, lift, mix, ramp, sample, switch, vector
from ..distance import even_nearness, lens_of, nearness, whole_gap
from ..frame import Frame
from ..noise import SMOOTH_NOISE
from ..parameters import REFERENCE_HEIGHT, Number
from ..redrawing import RedrawnEffect
from .separation import PerPlate

_press = partial(Number, section="Press")
_SLIPS = (-0.9, 0.45), (0.9, -0.35), (0.3, 0.8), (-0.3, -0.7)
"""The way that each plate slips."""
_BLENDS = (1, 0, 0), (0, 1, 0), (0, 0, 1), (-0.58, 0.58, -0.58)
"""What each plate takes of three noises."""
_BLOTCH, _SPECK = 110, 3.2  # pixels at 1080p


@function
def gained(share: Scalar, gain: Scalar, speck: Scalar, roughness: Scalar) -> Scalar:
    """A share that has grown by about `gain` if it was a half. Paper and solids do not."""
    return clamp((share * share - share) * (speck * (roughness * 1.2) + gain * -4) + share)


@function
def slipped(
    share: Scalar, blurring: Scalar, way: Vector, distance: Scalar, aspect: Scalar
) -> Scalar:
    """A share from some pixels away. What is in focus does not leak into what is not."""
    offset = way * vector(1 / aspect, 1) * distance
    there = sample(vector(share, blurring), offset, smooth=True)
    return mix(share, there.x, ramp(-0.2, -0.1, there.y - blurring))


@function
def slipped_plates(
    shares: PerPlate, is_key: Vector, blurring: Scalar, distance: Scalar, aspect: Scalar
) -> PerPlate:
    """The key holds the drawing, so the others slip against it. The last takes its read."""
    found, last = [], shares[-1]
    for share, slip, is_held in zip(shares, _SLIPS, (is_key.x, is_key.y, is_key.z), strict=False):
        loose = mix(share, shares[-1], is_held)
        way = mix(vector(*slip), vector(*_SLIPS[-1]), is_held)
        moved = slipped(loose, blurring, way, distance, aspect)
        found.append(mix(moved, share, is_held))
        last = mix(last, moved, is_held)
    return PerPlate._make([*found, last])


@function
def ink_left(blotch: Scalar, speck: Scalar, uneven: Scalar) -> Scalar:
    """The ink that reaches the paper: thinner in blotches, and there most pitted with specks."""
    starved = blotch * 0.5 + 0.5
    return 1 - (clamp((speck + starved * 0.35) * 2.2 - 1) * 0.8 + starved * 0.25) * uneven


class Press(RedrawnEffect):
    boil_wave = 0

    dot_gain = _press(
        0, range=(-0.25, 0.25), tip="How much more a half tint covers, as its ink spreads"
    )
    roughness = _press(0.1, tip="How ragged the edges of marks are")
    uneven_ink = _press(0.1, tip="How blotchy and speckled the ink is")
    misregistration = _press(
        1, range=(0, 32), unit="pixels", tip="How far the plates slip apart, at 1080p"
    )
    defocus = _press(
        0,
        range=(0, 32),
        unit="pixels",
        tip="How much further they slip far from the focus, in place of a blur",
    )
    focus = _press(
        0,
        range=(0, 100_000),
        unit="metres",
        tip="The distance that is in focus. At 0 it is the look's Subject Distance",
    )

    def on_plates(
        self, frame: Frame, shares: Sequence[Scalar], is_key: Sequence[Scalar]
    ) -> list[Scalar]:
        """The share that each plate's screen must cover here."""
        found = []
        for plate, moved in enumerate(self._slipped(frame, shares, is_key)):
            share = switch(self.defocus, switch(self.misregistration, shares[plate], moved), moved)
            speck = switch(self.roughness, lift(0), _noise(frame, _SPECK, plate))
            found.append(gained(share, self.dot_gain, speck, self.roughness))
        return found

    def _slipped(
        self, frame: Frame, shares: Sequence[Scalar], is_key: Sequence[Scalar]
    ) -> PerPlate:
        blurring = switch(self.defocus, lift(0), self._blurring(frame))
        distance = frame.pixels(self.misregistration + blurring * self.defocus)
        plates, held = PerPlate._make(shares), vector(*is_key[:3])
        return slipped_plates(plates, held, blurring, distance, frame.pixel_aspect)

    def on_paper(self, frame: Frame, plate: int, cover: Scalar) -> Scalar:
        noises = _noise(frame, _BLOTCH, plate), _noise(frame, _SPECK, plate)
        return switch(self.uneven_ink, cover, cover * ink_left(*noises, self.uneven_ink))

    def _blurring(self, frame: Frame) -> Scalar:
        """As a lens's circle of confusion: 0 at the focus, 1 at the horizon and at half way."""
        focus = mix(frame.subject_depth, self.focus, self.focus > 0)
        sharp = even_nearness(focus, frame.camera_span)
        away = clamp(abs(nearness(frame) - sharp) / whole_gap(lens_of(frame), sharp))
        # The subject is sharp throughout, unless the user has set a focus.
        return away * (1 - frame.subject * ~(self.focus > 0))


def _noise(frame: Frame, size: float, plate: int) -> Scalar:
    """From -1 to 1, and fixed to the page."""
    noises = SMOOTH_NOISE.at(frame.place(lift(REFERENCE_HEIGHT / size)))
    return dot(noises, vector(*_BLENDS[plate]))
