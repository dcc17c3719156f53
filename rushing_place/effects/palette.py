"""Palette: an ordered dither to a few colours, on a grid of whole pixels."""

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    floor,
    lift,
    maximum,
    mix,
    rgba,
    rounded,
    sample,
    switch,
    vector,
)
from ..pixel.graph import Node
from .anchors import ANCHORS, camera_chart, surface_chart
from .fractal import scattered_noise
from .frame import Frame
from .masking import MaskedEffect
from .noise import BAYER, BLUE_NOISE
from .palettes.mixing import chosen_number, if_at_least, oklab
from .palettes.stretching import ends_of, stretched
from .parameters import Choice, Colour, Count, Number

MOST_COLOURS = 16
_FEW = 4  # A palette of no more than these skips the search among the rest.
PATTERNS = {"bayer": "A regular weave", "blue-noise": "An even scatter"}

_COUNT = Count(MOST_COLOURS, range=(2, MOST_COLOURS), tip="How many colours there are")


def _colour(number: int, code: str) -> Colour:
    when = {"colours": _COUNT.at_least(number)} if number > 2 else None
    return Colour(code, section="Colours", when=when, tip="One colour of the palette")


def _chosen(target: Vector, colours: list[Vector], threshold: Scalar) -> Vector:
    chosen, result = chosen_number(target, [*map(oklab, colours)], threshold), colours[0]
    for number, colour in enumerate(colours[1:], 1):
        result = if_at_least(result, colour, lift(number), chosen)
    return result


class Palette(MaskedEffect):
    """An ordered dither to exactly the colours of a palette, as in pixel art."""

    keeps_colours = True

    colours = _COUNT
    colour_1 = _colour(1, "#14121c")
    colour_2 = _colour(2, "#fbf6ea")
    colour_3 = _colour(3, "#d9484a")
    colour_4 = _colour(4, "#3f74c4")
    colour_5 = _colour(5, "#f4cb4e")
    colour_6 = _colour(6, "#3f9a55")
    colour_7 = _colour(7, "#6c6d7a")
    colour_8 = _colour(8, "#f2b596")
    colour_9 = _colour(9, "#2c3358")
    colour_10 = _colour(10, "#8fc8e6")
    colour_11 = _colour(11, "#8a5238")
    colour_12 = _colour(12, "#adaab4")
    colour_13 = _colour(13, "#1d5450")
    colour_14 = _colour(14, "#d98a48")
    colour_15 = _colour(15, "#5c2a42")
    colour_16 = _colour(16, "#a6cc66")
    density = Number(
        360,
        range=(8, 4320),
        tip="Cells up the height of the frame. Each is rounded to whole pixels",
    )
    dither = Number(1, tip="How much of the way between two colours is dithered. At 0, none is")
    steps = Count(16, range=(2, 64), tip="How many steps the dither takes from colour to colour")
    contrast = Number(1, range=(0, 4), tip="How far tones are spread about mid grey first")
    stretch = Number(
        0, tip="How far black and white move to the palette's darkest and lightest colours"
    )
    pattern = Choice(PATTERNS, when={"anchor": ("screen",)}, tip="How colours are interleaved")
    anchor = Choice(ANCHORS, tip="What the dither is fixed to. The cells stay on the frame")

    def picture(self, frame: Frame) -> Rgba:
        usual = maximum(rounded(frame.height / self.density), 1)
        size = maximum(rounded(usual * self.pattern_size_by_paint(frame, lift(1))), 1)
        half = vector(0.5, 0.5)
        cell = floor(frame.whole_pixel * (1 / size) + half / size) + half
        # The hidden colours of clear pixels must not tint a cell.
        alpha = frame.image.alpha + 1e-3
        mean = blur(rgba(frame.image.rgb * alpha, alpha), (usual - 1) * 0.6)
        tables = (table.at(cell).x for table in (BAYER, BLUE_NOISE))
        charts = camera_chart(frame), surface_chart(frame)
        anchored = (scattered_noise(chart, maximum(size, 2) * 2.5) for chart in charts)
        threshold = switch(self.anchor, switch(self.pattern, *tables), *anchored)
        to_middle = cell * size - frame.whole_pixel - vector(0.25, 0.25)
        middle = sample(rgba(mean.rgb / mean.alpha, threshold), to_middle)

        colours = self.in_use()
        darkest, lightest = map(oklab, ends_of(colours))
        colour = clamp((middle.rgb - 0.5) * self.contrast + 0.5)
        target = stretched(oklab(colour), darkest, lightest, self.stretch)
        threshold = (floor(middle.alpha * (self.steps * 0.9999)) + 0.5) / self.steps
        threshold = mix(0.5, threshold, self.dither)
        few, many = (_chosen(target, colours[:count], threshold) for count in (_FEW, MOST_COLOURS))
        by_count = (few if 2 <= count <= _FEW else many for count in range(MOST_COLOURS + 1))
        return rgba(switch(self.colours, *by_count), frame.image.alpha)

    def in_use(self) -> list[Vector]:
        """Those past the number of colours repeat the first."""
        return [
            if_at_least(self.colour_1, getattr(self, f"colour_{n}"), lift(n), self.colours)
            for n in range(1, MOST_COLOURS + 1)
        ]

    def outputs(self, frame: Frame) -> dict[str, Node]:
        """Lines are drawn in its darkest and lightest colours."""
        ink, paper = ends_of(self.in_use())
        return super().outputs(frame) | {"earlier_ink": ink.node, "earlier_paper": paper.node}
