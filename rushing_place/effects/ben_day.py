"""Ben Day: a comic colourist's dots, which swell into the shade and grade the sky."""

from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    function,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    rgba,
    switch,
    vector,
)
from ..pixel.sampling import small_blur
from .anchors import ANCHORS
from .colour import WHITE, tone_of
from .distance import is_sky, set_remoteness
from .frame import Frame
from .half_size import HalfSize
from .laying import film_alpha, lifted, on_its_paper
from .marks import fineness_of
from .parameters import Choice, Colour, Number, Toggle
from .passes.coverage import peak
from .redrawing import RedrawnEffect
from .screens import Cell, anchored_cell, round_dots, swelling_lines
from .shade import stops_of_shade

_subject = partial(Number, section="Subject and Distance")
_BLUSH = vector(1, 0.9, 0.9)
_MOST_DOTS = 0.62
"""Beyond this share, dots would run together and stop looking like dots."""


@function
def deepened(colour: Vector, coat: Scalar) -> Vector:
    """A colour with a second coat of its own hue."""
    return colour * mix(WHITE, colour / maximum(peak(colour), 1e-3), coat)


@function
def paled(colour: Vector, amount: Scalar) -> Vector:
    """A colour thinned toward white. A dark one stays, so that night is still night."""
    ink = 1 - colour
    return mix(colour, 1 - ink * ink, amount * ramp(0.3, 0.55, tone_of(colour)))


class BenDay(RedrawnEffect):
    """A comic's dots, in a deeper shade of the colour beneath, which swell as the light fails."""

    draws_over = True
    boil_wave = 0

    density = Number(105, range=(4, 600), tip="Dots up the height of the frame")
    angle = Number(45, range=(-180, 180), unit="degrees", tip="How far the grid is turned")
    shade_strength = Number(0.3, tip="The share of dots where shade begins")
    deepening = Number(0.15, tip="How much more of them each halving of the light adds")
    hatching = Number(0.7, tip="How heavy the lines in deep shade are. At 0 there are none")
    sky = Number(1, tip="How strongly dots grade the sky, up the frame")
    tint = Colour("#8c80c8", tip="What colours are multiplied by in a dot")
    anchor = Choice(ANCHORS, tip="What the marks are fixed to")
    smooth = Toggle(True, tip="Anti-alias the marks. Off, each is wholly on a pixel or not")
    finer_subject = _subject(0.4, tip="How much finer the marks on the subject are")
    spare_subject = _subject(0.8, tip="How much lighter they are on its pale colours, as on a face")
    halo = _subject(0.8, tip="How fully marks clear away behind silhouettes, and round the subject")
    thinning = _subject(0.6, tip="How much marks fade with distance beyond the subject")

    def picture(self, frame: Frame) -> Rgba:
        colour, sky, spared = _beneath(frame), is_sky(frame), self._spared(frame)
        ground = paled(colour, sky * self.sky)
        # The sky takes its hue from the pass, or it would stress the marks of earlier effects.
        hue = frame.surface_colour * (1 / peak(frame.surface_colour))
        on_surface = deepened(colour, 0.5 - spared * 0.4) * mix(self.tint, _BLUSH, spared)
        on_surface = mix(on_surface, ground, self._faded(frame) * 0.7)
        # Two coats of a displayed hue are nearly its light.
        ink = mix(on_surface, colour * hue * (hue * -0.2 + 1.2), sky)
        dotted = mix(ground, ink, self._dots(frame))
        hatched = mix(dotted, colour * self.tint * 0.15, self._lines(frame))
        drawn = switch(self.hatching, dotted, hatched)
        alone = lifted(drawn, frame.earlier_paper, ~frame.earlier_clear)
        return rgba(alone.rgb, alone.alpha * film_alpha(frame))

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        dots = self._dots(frame)
        return {"marks": switch(self.hatching, dots, mix(dots, 1, self._lines(frame)))}

    def _dots(self, frame: Frame) -> Scalar:
        stops = self._shading(frame).x
        share = ramp(-0.45, 0.1, stops) * self.shade_strength + maximum(stops, 0) * self.deepening
        share = minimum(share, _MOST_DOTS) * self._kept(frame)
        graded = ramp(-0.15, 0.5, frame.still_place(lift(1)).y) * (self.sky * _MOST_DOTS)
        share = mix(share, graded, is_sky(frame))
        return round_dots(share, *self._cell(frame), self.smooth)

    def _lines(self, frame: Frame) -> Scalar:
        """They run through the rows of dots, which so seem to join up."""
        share = ramp(0.7, 2.2, self._shading(frame).x) * self.hatching * self._kept(frame)
        share *= (1 - self._spared(frame)) * (1 - self._faded(frame))
        return swelling_lines(share, *self._cell(frame), self.smooth)

    def _cell(self, frame: Frame) -> Cell:
        density = self.density * fineness_of(self, frame, self.finer_subject, self.anchor)
        return anchored_cell(frame, self.anchor, density, self.angle)

    def _spared(self, frame: Frame) -> Scalar:
        colour = _beneath(frame)
        pale = ramp(0.6, 0.8, peak(colour)) * ramp(0.4, 0.55, tone_of(colour))
        return switch(self.spare_subject, lift(0), frame.subject * pale * self.spare_subject)

    def _kept(self, frame: Frame) -> Scalar:
        return (1 - self._shading(frame).y * (1 - frame.subject)) * (1 - frame.haze)

    def _shading(self, frame: Frame) -> Vector:
        """The stops of shade, and how far the halo clears marks away."""
        half, radius = HalfSize(frame), frame.pixels(lift(8))
        stops = minimum(maximum(stops_of_shade(frame), -1), 8)
        # The blur is about as wide as a dot, so that noise does not tear dots apart.
        soft = small_blur(half.of(stops), radius)
        mean = half.wide_blur(soft, frame.height * 0.8, halvings=3)
        cleared = switch(self.halo, lift(0), half.cleared(frame.height / 14) * self.halo)
        around = half.stretched(vector(soft, mean, cleared))
        # Halving alone blurs a thumbnail more than that.
        stops = mix(stops, around.x, ramp(0.8, 2.9, radius))
        # Where all around is in shade, as at night, only what is darker still counts as shade.
        return vector(stops - maximum(around.y - 0.4, 0), around.z)

    def _faded(self, frame: Frame) -> Scalar:
        return switch(self.thinning, lift(0), set_remoteness(frame) * self.thinning)


def _beneath(frame: Frame) -> Vector:
    """On clear paper, the picture so far is only ink."""
    return mix(frame.image.rgb, on_its_paper(frame), frame.earlier_clear)
