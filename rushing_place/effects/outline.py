"""Outline: a line on every silhouette and crease, light over dark and dark over light."""

import math
from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    exp2,
    floor,
    function,
    maximum,
    mix,
    rgba,
    rounded,
    switch,
    vector,
)
from .colour import tone_of
from .edges import SOURCES, find_edges
from .frame import Frame
from .masking import MaskedEffect
from .parameters import Choice, Colour, Number, Toggle

_own_colour = partial(Colour, section="Colours", when={"match_inks": (False,)})


@function
def blurred_line_level(width: Scalar, seed_width: Scalar, radius: Scalar) -> Scalar:
    """The level at which a line `seed_width` wide, once blurred, is `width` wide."""
    deviation = radius / 3
    # Slanted lines hold fewer pixels for their length, so the level is set between the two.
    peak = seed_width * 0.85 / (deviation * math.sqrt(2 * math.pi))
    spread_squared = deviation * deviation + (seed_width - 1) * 0.25
    level = peak * exp2(width * width / spread_squared * (-math.log2(math.e) / 8))
    return mix(2, level, width > seed_width)


class Outline(MaskedEffect):
    """Lines that keep shapes apart, light over dark and dark over light."""

    keeps_colours = draws_over = True

    width = Number(2, range=(0.5, 32), unit="pixels", tip="The width of a line at 1080p")
    margin = Number(
        0,
        range=(0, 8),
        unit="pixels",
        tip="A strip kept clear beside each line, at 1080p, so that it stands out from dots",
    )
    split = Number(0.45, tip="Lines are light where the tone around them is below this")
    find_in = Choice(SOURCES, tip="Where edges are looked for")
    depth_step = Number(
        0.02,
        range=(0.001, 1),
        unit="share",
        when={"find_in": ("geometry",)},
        tip="The least gap that makes a silhouette, as a share of its distance from the camera",
    )
    crease_angle = Number(
        40,
        range=(5, 180),
        unit="degrees",
        when={"find_in": ("geometry",)},
        tip="The least angle between two faces that makes a line",
    )
    tone_step = Number(
        0.15, when={"find_in": ("tone",)}, tip="The least change of tone that makes a line"
    )
    match_inks = Toggle(
        True, section="Colours", tip="Use the ink and paper of the effect above, if it has them"
    )
    ink = _own_colour("#000000", tip="The colour of lines over light tones")
    paper = _own_colour("#ffffff", tip="The colour of lines over dark tones")

    def picture(self, frame: Frame) -> Rgba:
        line, margin, is_light = self._lines(frame)
        ink = switch(self.match_inks, self.ink, frame.earlier_ink)
        paper = switch(self.match_inks, self.paper, frame.earlier_paper)
        colour = mix(ink, paper, abs(is_light - ~line))
        return rgba(mix(frame.image.rgb, colour, line | margin), frame.image.alpha)

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        return {"lines": self._lines(frame)[0]}

    def _lines(self, frame: Frame) -> tuple[Scalar, Scalar, Scalar]:
        """Where the line is, where its margin is, and where it is the light one."""
        tone = tone_of(frame.source.rgb)
        thin, both = find_edges(
            frame, self.find_in, self.depth_step, self.crease_angle, self.tone_step
        )
        width = maximum(rounded(frame.pixels(self.width)), 1)
        is_odd = width - floor(width * 0.5) * 2
        seed = mix(both, thin, is_odd)
        cleared = width + rounded(frame.pixels(self.margin)) * 2

        # One blur widens the line and averages the tone of its two sides, so that it has one
        # colour across its width. The brighter side counts for more: a line is light only where
        # both are dark.
        weight = both * (tone + 0.05)
        radius = maximum(cleared * 0.75, 3)
        spread: Vector = blur(vector(seed, weight * tone, weight), radius)
        line = seed | (spread.x > blurred_line_level(width, 2 - is_odd, radius))
        is_light = spread.y < spread.z * self.split
        # No margin where the ground already sets the line off, or it would show as a second line.
        in_margin = spread.x > blurred_line_level(cleared, 2 - is_odd, radius)
        margin = in_margin & abs(is_light - (tone > self.split)) & (cleared > width)
        return line, margin, is_light
