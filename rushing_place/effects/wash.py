"""Wash: transparent watercolour, laid in layers on bare paper."""

from functools import partial
from typing import NamedTuple

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    length,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    rgba,
    sample,
    smoothstep,
    switch,
    vector,
    wide_blur,
)
from .colour import tone_of
from .distance import is_sky, remoteness
from .form import chart_of
from .frame import Frame
from .grain import clouds_on, grain_place
from .motif import BORDER_TIP, HALO_TIP, OWN_COLOUR_TIP, care, into_border, left_by_halo, motif_of
from .parameters import Colour, Number
from .pigment import as_mixed, backrun, charged, colour_of, layering, load_of, past_edge, shaded
from .redrawing import RedrawnEffect
from .simplifying import simplified
from .toothed import ToothedEffect

_water = partial(Number, section="Water")
_brush = partial(Number, section="Brush")
_white = partial(Number, section="White Paper")
_SIMPLIFYING = (2, 1), (5, -3), (1, 4)


class Chance(NamedTuple):
    """Noises with a deviation of 1."""

    broad: Vector
    fine: Vector
    tooth: Vector


class Laid(NamedTuple):
    """The scene as the brush has put it down."""

    colour: Vector
    stops: Scalar
    subject: Scalar
    seam: Scalar
    """Up to 1 where two washes fail to meet, and down to -1 where they overlap."""


class Wash(ToothedEffect, RedrawnEffect):
    """Transparent watercolour, with dried edges, blooms and white paper."""

    boil_reach, boil_wave = 24, 240

    pigment = Number(1, range=(0, 4), tip="How strong the paint is")
    variation = Number(0.5, tip="How much the strength and hue of the paint vary within a wash")
    wash_size = Number(
        400, range=(32, 2000), unit="pixels", tip="The width of those changes, at 1080p"
    )
    shade_tint = Colour("#9c9ad0", tip="The colour of the glaze over the shade")
    own_colour = Number(0.75, tip=OWN_COLOUR_TIP)

    dried_edges = _water(0.5, tip="How much pigment gathers at the rim of a wash")
    bleeding = _water(0.5, tip="How much colours run into each other. The subject stays crisp")
    blooms = _water(0.5, tip="How many pale, frilled backruns there are. The subject has none")

    simplify = _brush(0.8, tip="How much of the grain of textures is left out")
    looseness = _brush(
        2.4, range=(0, 16), unit="pixels", tip="How far the brush misses an edge, at 1080p"
    )
    gaps = _brush(1, tip="How clearly gaps and overlaps show where it misses")
    dry_brush = _brush(0.5, tip="How much the brush skips over the tooth as a wash runs out")

    highlights = _white(0.5, tip="How much of what is pale and well lit is left as bare paper")
    halo = _white(0.6, tip=HALO_TIP)
    border = _white(200, range=(0, 540), unit="pixels", tip=BORDER_TIP)

    def picture(self, frame: Frame) -> Rgba:
        chance = self._chance(frame)
        broad, fine, tooth = chance
        laid = self._laid(frame, chance)
        on_set, distance = 1 - laid.subject, remoteness(frame) * ~is_sky(frame)
        wet = clamp((broad.z + distance + self.bleeding * 3 - 1.8) * 0.8) * (1 - care(frame))
        wet *= clamp(self.bleeding * 4)
        # The set's colours alone, or the subject would stain all that it passes.
        weight = on_set + 0.02
        around = wide_blur(rgba(laid.colour * weight, weight), frame.pixels(lift(40)), frame.size)
        around = sample(around, fine * frame.pixels(lift(9)), smooth=True)
        spread = around.rgb / around.alpha
        colour = mix(laid.colour, mix(spread, minimum(spread, laid.colour), lift(0.3)), wet * 0.8)
        colour = as_mixed(colour)

        # An edge is hard where the paper had dried, and lost where it had not.
        soft = ramp(-0.3, 1.2, dot(broad, vector(0, -0.8, 0.6))) * 0.9 + 0.05
        frill = abs(fine.x) * 0.14 + abs(tooth.z) * 0.07
        load = charged(colour, broad, self.variation * (1 - (laid.subject | is_sky(frame)) * 0.5))
        load *= layering(laid.stops, broad, fine, soft, self.variation) * backrun(
            broad, frill, self.blooms * on_set
        )
        warmth = ramp(0.06, 0.2, colour.x - colour.z) * ramp(0.3, 0.6, colour.x + laid.subject)
        warmth *= laid.subject * 0.7 + 0.2
        load = shaded(load, load_of(self.shade_tint), warmth, laid.stops, broad, soft)

        border = into_border(frame, self.border)
        border += (broad.y * 0.11 + fine.x * 0.02 - laid.subject * 0.5) * clamp(border * 4)
        load *= self._strength(frame, laid, spread, distance, border)
        load *= self._cover(laid, chance, border) * (1 - laid.seam * (1 - wet) * self.gaps)

        colour = colour_of(load)
        rim = maximum(blur(colour, maximum(frame.pixels(lift(7)), 2)) - colour, 0)
        dried = colour - rim * colour * (self.dried_edges * 4 * (1 - wet * 0.7))
        return rgba(clamp(dried), frame.image.alpha)

    def _chance(self, frame: Frame) -> Chance:
        """The subject is painted with a smaller brush."""
        chart = chart_of(frame, grain_place(frame, self.anchor).rgb)
        size = frame.pixels(self.wash_size) * self.size_by_paint(frame)
        broad = clouds_on(chart, size * (1 - (frame.subject > 0.5) * 0.55))
        return Chance(broad, clouds_on(chart, size * 0.1), self.tooth(frame))

    def _laid(self, frame: Frame, chance: Chance) -> Laid:
        """Colour and shade are painted one after the other, so each misses in its own way."""
        colour, stops = motif_of(frame, frame.image, self.own_colour)
        amount = self.simplify * (1 - care(frame) * 0.7)
        colour = switch(self.simplify, colour, simplified(frame, colour, amount, _SIMPLIFYING))
        colour = blur(colour, 1.5)  # Simplifying hardens the specks of a noisy render.
        # The hand does not jump at a silhouette, as the noise does.
        radius = maximum(frame.pixels(lift(7)), 2)
        smooth = blur(rgba(chance.fine, stops), radius)
        hand, stops = smooth.rgb, smooth.alpha
        reach = frame.pixels(self.looseness) * self.size_by_paint(frame)
        reach *= 1 - blur(care(frame), radius) * 0.5
        push = (hand + chance.tooth * 0.12) * reach
        first = sample(rgba(colour, frame.subject), push, smooth=True)
        second = sample(rgba(colour, stops), vector(hand.z, -hand.x) * reach, smooth=True)
        seam = ramp(0.1, 0.5, hand.y) - ramp(0.2, 0.8, -hand.y) * 0.6
        seam *= ramp(0.1, 0.3, length(first.rgb - second.rgb))
        return Laid(first.rgb, second.alpha + chance.fine.y * 0.03, first.alpha, seam)

    def _strength(
        self, frame: Frame, laid: Laid, spread: Vector, distance: Scalar, border: Scalar
    ) -> Scalar:
        """Broad darks are watered down, so that small ones and the subject tell."""
        mass = tone_of(load_of(spread)) + clamp(laid.stops) * 0.8
        accent = ramp(0.05, 0.22, tone_of(spread) - tone_of(laid.colour))
        accent *= ramp(0.35, 0.65, 1 - tone_of(laid.colour))
        on_set = (accent * (care(frame) + 0.8) + 1) / (mass * 0.75 + 0.85) * (1 - distance * 0.3)
        on_set *= left_by_halo(frame, self.halo)
        on_subject = (accent * 0.8 + 0.85) / (tone_of(load_of(laid.colour)) * 0.16 + 1)
        thinning = 1 - smoothstep(0.35, 1, border) * 0.7
        return mix(on_set, on_subject, laid.subject) * thinning * self.pigment

    def _cover(self, laid: Laid, chance: Chance, border: Scalar) -> Scalar:
        """0 where the paper is left bare. A dry brush reaches only the peaks."""
        broad, fine, tooth = chance
        depth = tone_of(load_of(laid.colour)) * mix(0.9, 0.35, laid.subject)
        skin = ramp(0.06, 0.16, laid.colour.x - laid.colour.z) * ramp(
            0.55, 0.7, tone_of(laid.colour)
        )
        shine = self.highlights * 3 - 2.15 - laid.stops * 0.45 - depth - skin * 0.45
        bare = maximum(shine - broad.x * 0.33 - fine.z * 0.1, (border - 0.87) * 4)
        dryness = ramp(-0.2, 1.2, fine.y * 0.4 + broad.z * 0.7) * self.dry_brush
        return 1 - past_edge(bare - tooth.x * dryness * 0.42, 0.07)
