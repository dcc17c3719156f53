"""Wash: transparent watercolour, laid in layers on bare paper."""

from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    function,
    lift,
    maximum,
    medium_blur,
    mix,
    ramp,
    rgba,
    sample,
    switch,
    unless_absent,
    vector,
)
from ..pixel.sampling import small_blur
from .distance import is_sky, set_remoteness
from .fading import unfaded
from .frame import Frame
from .grain import grain_place, small_clouds, stored
from .half_size import HalfSize
from .motif import (
    BORDER_TIP,
    HALO_TIP,
    OWN_COLOUR_TIP,
    Motif,
    by_passes,
    care,
    into_border,
    left_by_halo,
    motif_of,
    on_white,
)
from .parameters import Colour, Number, Toggle
from .pigment import dried
from .redrawing import RedrawnEffect
from .simplifying import but_for_edges, flattened, with_firm_darks
from .toothed import ToothedEffect
from .washing import Chance, Laid, Manner, Place, washed
from .white_paper import seam_between

_water = partial(Number, section="Water")
_brush = partial(Number, section="Brush")
_white = partial(Number, section="White Paper")
_SIMPLIFYING = (2, 2), (5, -3), (1, 4)
_ON_HULL = 0.8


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
    features = _brush(0, tip="How firmly the subject's eyes and mouth are painted, with no gaps")
    true_tooth = Toggle(
        True, section="Brush", tip="Skip over the paper's own tooth. Off, a quicker grain stands in"
    )

    highlights = _white(0.5, tip="How much of what is pale and well lit is left as bare paper")
    halo = _white(0.6, tip=HALO_TIP)
    border = _white(200, range=(0, 540), unit="pixels", tip=BORDER_TIP)

    def picture(self, frame: Frame) -> Rgba:
        chance, laid, spread, air = self._laid(HalfSize(frame))
        distance = set_remoteness(frame) * ~is_sky(frame)
        place = Place(
            spread, air, care(frame), distance, is_sky(frame), into_border(frame, self.border)
        )
        manner = Manner(
            pigment=self.pigment,
            variation=self.variation,
            shade_tint=self.shade_tint,
            # A photograph's small darks are many, and at full strength they look like one again.
            firmness=mix(-0.4, 1, by_passes(self.own_colour)),
            bleeding=self.bleeding,
            blooms=self.blooms,
            gaps=self.gaps,
            features=self.features,
            dry_brush=self.dry_brush,
            highlights=self.highlights,
        )
        wash, wet, border = washed(laid, chance, place, manner)
        beside = medium_blur(wash, frame.pixels(lift(7)), frame.size)
        wash = dried(wash, beside, wet, self.dried_edges)
        on_hull = ramp(0.1, 0.9, frame.hull) * (1 - ramp(0.4, 0.9, border))
        lined = mix(wash, frame.image.rgb, on_hull * _ON_HULL)
        return rgba(unless_absent(frame.hull, lined, otherwise=wash), frame.image.alpha)

    def _laid(self, half: HalfSize) -> tuple[Chance, Laid, Vector, Scalar]:
        """Also the colours around, and what the halo leaves. What is smooth is at half size.

        Each picture that is stretched carries an unrelated number in its alpha, at no cost.
        """
        frame, place = half.frame, grain_place(half.frame, self.anchor)
        size = frame.pixels(self.wash_size) * self.small_size_by_paint(frame)
        # The subject is painted with a smaller brush.
        # A hard matte halves to exactly a half, which rounding would put on either side.
        broad = small_clouds(frame, place, size * (1 - (half.subject > 0.501) * 0.55))
        fine = small_clouds(frame, place, size * 0.1)
        shown = unfaded(half, half.of(on_white(frame.image)), half.sky)
        grain = small_clouds(frame, place, maximum(frame.pixels(self.tooth_size) * 1.6, 4))
        # This number is wanted first, so it goes with the noise that is.
        early = switch(self.true_tooth, grain, broad)
        noise = half.stretched(rgba(early, switch(self.own_colour, lift(1), shown)))
        motif = motif_of(frame, frame.image, self.own_colour, noise.alpha)
        colour, stops = _under_hulls(frame, motif)

        small, exact = half.of(rgba(colour, stops)), half.of(care(frame))
        flat = flattened(frame, small.rgb, self._simplifying(exact), _SIMPLIFYING)
        flat = switch(self.simplify, small.rgb, flat)
        # The hand does not jump at a silhouette, as the noise does.
        radius = maximum(frame.pixels(lift(7)), 3)
        hand = half.stretched(small_blur(rgba(fine, small.alpha), radius))
        plain = half.stretched(rgba(flat, 1 - small_blur(exact, radius) * 0.5))
        around = half.stretched(rgba(_spread(half, flat, fine), left_by_halo(half, self.halo)))

        simple = but_for_edges(colour, plain.rgb, self._simplifying(care(frame)))
        simple = switch(self.simplify, colour, simple)
        firmer = with_firm_darks(simple, colour, plain.rgb, frame.subject * self.features * 1.6)
        tooth = switch(self.true_tooth, noise.rgb, self.tooth(frame))
        clouds = switch(self.true_tooth, half.stretched(broad), noise.rgb)
        chance = Chance(stored(clouds), stored(hand.rgb), stored(tooth))
        reach = frame.pixels(self.looseness) * self.size_by_paint(frame) * plain.alpha
        simple = switch(self.features, simple, firmer)
        laid = missed(simple, reach, hand.alpha, chance.fine, chance.tooth, frame.subject)
        return chance, laid, around.rgb, around.alpha

    def _simplifying(self, exact: Scalar) -> Scalar:
        return self.simplify * (1 - exact * 0.7)


def _under_hulls(frame: Frame, motif: Motif) -> Motif:
    """Mesh outlines are drawn over the paint. The brush would break them into ragged dashes."""
    hidden, radius = clamp(frame.hull * 8), maximum(frame.pixels(lift(9)), 4)
    bare, (colour, stops) = 1.001 - hidden, motif
    beside, gain = blur(rgba(colour * bare, stops * bare), radius), 1 / blur(bare, radius)
    return Motif(
        unless_absent(frame.hull, mix(colour, beside.rgb * gain, hidden), otherwise=colour),
        unless_absent(frame.hull, mix(stops, beside.alpha * gain, hidden), otherwise=stops),
    )


@function
def missed(
    colour: Vector, reach: Scalar, stops: Scalar, hand: Vector, tooth: Vector, subject: Scalar
) -> Laid:
    """Colour and shade are painted one after the other, so each misses in its own way."""
    first = sample(rgba(colour, subject), (tooth * 0.12 + hand) * reach, smooth=True)
    second = sample(rgba(colour, stops), vector(hand.z, -hand.x) * reach, smooth=True)
    seam = seam_between(first.rgb, second.rgb, hand.y)
    return Laid(first.rgb, second.alpha + hand.y * 0.03, first.alpha, seam)


def _spread(half: HalfSize, colour: Vector, fine: Vector) -> Vector:
    """The set's colours, run together in feathers. The subject's would stain all that it passes."""
    weight, pixels = 1.02 - half.subject, half.frame.pixels
    around = half.wide_blur(rgba(colour * weight, weight), pixels(lift(40)))
    around = sample(around, fine * pixels(lift(4.5)), smooth=True)
    return around.rgb / around.alpha
