"""Dry strokes: shading in pencil, charcoal or chalk."""

from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    clamp,
    function,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    resize,
    rgba,
    sample,
    smoothstep,
    switch,
    turned,
    unless_absent,
    vector,
)
from ..pixel.sampling import half_of, small_blur
from .anchors import ANCHORS
from .colour import WHITE, tone_of
from .form import anchor_places, seen_obliquely
from .frame import Frame
from .grain import grain_chart, small_clouds, stored
from .half_size import HalfSize
from .inked_sky import blueness
from .laying import film_alpha, off_its_paper, on_its_paper
from .motif import (
    BORDER_TIP,
    HALO_TIP,
    OWN_COLOUR_TIP,
    by_passes,
    care,
    into_border,
    left_by_halo,
    small_motif,
)
from .parameters import Choice, Colour, Number
from .passes.coverage import peak
from .redrawing import RedrawnEffect
from .scribbling import built_up, cover_of, pressed, scribbles_on
from .smoke import smoke

_tone = partial(Number, section="Tone")
_white = partial(Number, section="White Paper")


@function
def graphite_for(
    darkness: Scalar, mass: Scalar, stops: Scalar, subject: Scalar, exact: Scalar
) -> Scalar:
    """From a surface's darkness, and the set's around it. Broad, lit darks are only hinted at."""
    shade = ramp(-1, 0.3, stops) * 0.1 + ramp(-0.25, 0.25, stops) * 0.15 + ramp(0, 2.5, stops) * 0.2
    hinted = 1 - ramp(0.15, 0.55, mass) * (1 - shade * 1.2) * 0.65
    on_set = darkness * (darkness * 0.35 + 0.2) * hinted
    on_subject = darkness * (darkness * 0.2 + 0.33) * (ramp(-1, 0.3, stops) * 0.3 + 0.7)
    black = ramp(0.72, 0.92, darkness) * mix(hinted * 0.15, 0.45, exact)
    # Heavy shade would look like dirt on a face.
    shade *= 1 - exact * (1 - ramp(0.3, 0.58, darkness)) * 0.55
    return mix(mix(on_set, on_subject, subject) + black, 1, shade)


class DryStrokes(RedrawnEffect):
    """Soft, overlapping strokes and smudged shade, as in pencil or charcoal."""

    draws_over = True
    boil_reach, boil_wave = 7, 200

    ink = Colour("#222227", tip="The colour of the heaviest strokes")
    pressure = Number(1, range=(0, 4), tip="How dark the shading is")
    width = Number(3, range=(1, 32), unit="pixels", tip="The width of a stroke at 1080p")
    breadth = Number(0.1, tip="How much is drawn with the side of the lead, and not its point")
    smudge = Number(0.2, tip="How much of the shading is rubbed smooth, and spread")
    angle = Number(0, range=(-180, 180), unit="degrees", tip="How far the strokes are turned")
    anchor = Choice(ANCHORS, tip="What the strokes are fixed to")

    own_colour = _tone(0.7, tip=OWN_COLOUR_TIP)
    accents = _tone(0.5, tip="How firmly small dark shapes, such as eyes, are drawn in")
    backdrop = _tone(0, tip="How much tone is rubbed in behind the subject, to set it off")

    halo = _white(0.7, tip=HALO_TIP)
    thinning = _white(0.45, tip="How much strokes lighten with distance beyond the subject")
    border = _white(200, range=(0, 540), unit="pixels", tip=BORDER_TIP)

    def picture(self, frame: Frame) -> Rgba:
        cover, faded = self._drawn(frame)
        under = mix(on_its_paper(frame), WHITE, faded)
        return off_its_paper(frame, under * mix(WHITE, self.ink, cover * film_alpha(frame)))

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        return {"marks": self._drawn(frame)[0]}

    def _drawn(self, frame: Frame) -> tuple[Scalar, Scalar]:
        """The strokes' cover, and how far earlier lines fade: toward the border, and on stars."""
        anchored = switch(self.anchor, *anchor_places(frame, lift(1)))
        place = seen_obliquely(anchored.rgb, anchored.alpha)
        width = frame.pixels(self.width) * self.size_by_paint(frame)
        found = scribbles_on(grain_chart(frame, place), width, self.angle)
        main, crossing = map(stored, found)
        plan = self._plan(HalfSize(frame), anchored.rgb)
        border = into_border(frame, self.border)
        border += (plan.alpha * 0.12 - main.z * 0.1 + 0.08) * clamp(border * 4)
        unfinished = smoothstep(0.35, 0.95, border) * (1 - frame.subject * 0.7)
        wanted, rubbed, accents = (
            each * ~unfinished for each in (plan.rgb.x, plan.rgb.y, plan.rgb.z)
        )

        # Each stroke runs over the edge of its shade, or stops short, by its own amount.
        overrun = (main.x - main.y) * frame.pixels(1.6 - care(frame) * 1.2)
        load = sample(wanted, turned(vector(0.75, 0.65), -self.angle) * overrun, smooth=True)
        strokes = built_up(pressed(load, self.pressure), main, crossing, self.breadth)
        rubbed *= maximum(main.z * 0.2 + plan.alpha * 0.15 + 0.8, 0)
        laid = mix(strokes, rubbed, self.smudge) + accents * (main.y * 0.25 + 0.75)
        erased = -minimum(plan.rgb.y, 0)
        return clamp(cover_of(laid)), clamp(unfinished * 0.5 + erased)

    def _plan(self, half: HalfSize, place: Vector) -> Rgba:
        """The tone to shade, the load to rub, the accents and a broad noise. All are smooth.

        The load is negative on stars. An eraser picks those out, and the lines round them too.
        """
        frame = half.frame
        broad = small_clouds(frame, place, frame.pixels(lift(260)), share=0.25)
        broad = resize(broad, half_of(frame.size))
        colour, stops = small_motif(half, frame.source, self.own_colour)
        tone = tone_of(colour) * 0.85 + peak(colour) * 0.15
        soft = small_blur(vector(tone, stops), frame.pixels(lift(5)))
        kept = left_by_halo(half, self.halo)
        # The hand is uneven.
        wanted = self._shading(half, colour, soft.x, soft.y, broad) * kept * (broad.x * 0.13 + 1)
        load = pressed(wanted, self.pressure)
        rubbed = mix(half.wide_blur(load, frame.pixels(lift(24))), load, half.subject * 0.6)
        accents = self._accents(half, tone) * kept
        plan = mix(vector(wanted, rubbed, accents), vector(0, -1.2, 0), _stars(half, tone))
        return half.stretched(rgba(plan, broad.y))

    def _shading(
        self, half: HalfSize, colour: Vector, tone: Scalar, stops: Scalar, broad: Vector
    ) -> Scalar:
        darkness, on_set = 1 - ramp(0.03, 0.93, tone), 1 - half.subject
        around = half.wide_blur(vector(darkness * on_set, on_set), half.frame.pixels(lift(70)))
        # A plain picture names no subject, and its darks count both as colour and as shade.
        modelled = mix(0.7, half.subject, by_passes(self.own_colour))
        exact = half.of(care(half.frame))
        shading = graphite_for(darkness, around.x / around.y, stops, modelled, exact)
        shading *= mix(1 - around.x * 0.45, 1, by_passes(self.own_colour))
        # The sky is left as paper, unless it is the night.
        night = ramp(0.6, 0.8, darkness) * maximum(blueness(colour), half.frame.is_night)
        shading *= mix(1 - half.remoteness * self.thinning, night, half.sky)
        behind = clamp(1 - around.y) * 1.6 + clamp(broad.z * 0.12 + 0.3)
        behind *= mix(ramp(0.5, 0.9, half.remoteness) * 2.2, 1, half.sky) * on_set
        shading = unless_absent(
            half.frame.haze, maximum(shading, half.of(smoke(half.frame))), otherwise=shading
        )
        return maximum(shading, behind * self.backdrop * 0.4)

    def _accents(self, half: HalfSize, tone: Scalar) -> Scalar:
        darker = clamp((_near_by(half, tone) - tone - 0.03) / (tone + 0.25))
        firmness = mix(2.2, 4.8, half.of(care(half.frame)))
        return switch(self.accents, lift(0), darker * self.accents * firmness)


def _near_by(half: HalfSize, tone: Scalar) -> Scalar:
    return half.wide_blur(tone, half.frame.pixels(lift(14)))


def _stars(half: HalfSize, tone: Scalar) -> Scalar:
    """They are made larger, or they would be lost in the paper's grain."""
    specks = ramp(0.05, 0.15, tone - _near_by(half, tone)) * (
        (half.sky > 0.99) * half.frame.is_night
    )
    spread = small_blur(specks, maximum(half.frame.pixels(lift(6)), 3))
    return clamp(spread * 5 - 0.15) * half.sky
