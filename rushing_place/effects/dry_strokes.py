"""Dry strokes: shading in pencil, charcoal or chalk."""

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
    mix,
    ramp,
    sample,
    smoothstep,
    switch,
    turned,
    vector,
    wide_blur,
)
from .anchors import ANCHORS
from .colour import WHITE, tone_of
from .distance import is_sky, remoteness
from .form import form_chart
from .frame import Frame
from .grain import clouds_on, grain_place, stored
from .laying import film_alpha, off_its_paper, on_its_paper
from .motif import (
    BORDER_TIP,
    HALO_TIP,
    OWN_COLOUR_TIP,
    by_passes,
    care,
    into_border,
    left_by_halo,
    motif_of,
)
from .parameters import Choice, Colour, Number
from .passes.coverage import peak
from .redrawing import RedrawnEffect
from .scribbling import built_up, cover_of, pressed, scribbles_on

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
        cover, unfinished = self._drawn(frame)
        under = mix(on_its_paper(frame), WHITE, unfinished * 0.5)
        return off_its_paper(frame, under * mix(WHITE, self.ink, cover * film_alpha(frame)))

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        return {"marks": self._drawn(frame)[0]}

    def _drawn(self, frame: Frame) -> tuple[Scalar, Scalar]:
        """The strokes' cover, and how far the drawing has petered out toward the border."""
        chart = form_chart(frame, grain_place(frame, self.anchor))
        width = frame.pixels(self.width) * self.size_by_paint(frame)
        main, crossing = map(stored, scribbles_on(*chart, width, self.angle))
        broad = clouds_on(frame, chart, frame.pixels(lift(260)))
        border = into_border(frame, self.border)
        border += (broad.y * 0.12 - main.z * 0.1 + 0.08) * clamp(border * 4)
        unfinished = smoothstep(0.35, 0.95, border) * (1 - frame.subject * 0.7)
        kept = (1 - unfinished) * left_by_halo(frame, self.halo)

        colour, stops = motif_of(frame, frame.source, self.own_colour)
        tone = tone_of(colour) * 0.85 + peak(colour) * 0.15
        soft = blur(vector(tone, stops), maximum(frame.pixels(lift(5)), 1.5))
        wanted = self._shading(frame, colour, soft.x, soft.y, broad) * kept
        # Each stroke runs over the edge of its shade, or stops short, by its own amount.
        overrun = (main.x - main.y) * frame.pixels(1.6 - care(frame) * 1.2)
        load = sample(wanted, turned(vector(0.75, 0.65), -self.angle) * overrun, smooth=True)
        load = pressed(load, broad, self.pressure)

        rubbed = mix(wide_blur(load, frame.pixels(lift(24)), frame.size), load, frame.subject * 0.6)
        rubbed *= maximum(main.z * 0.2 + broad.y * 0.15 + 0.8, 0)
        laid = mix(built_up(load, main, crossing, self.breadth), rubbed, self.smudge)
        laid += self._accents(frame, tone) * kept * (main.y * 0.25 + 0.75)
        return cover_of(laid), unfinished

    def _shading(
        self, frame: Frame, colour: Vector, tone: Scalar, stops: Scalar, broad: Vector
    ) -> Scalar:
        darkness, on_set = 1 - ramp(0.03, 0.93, tone), 1 - frame.subject
        around = wide_blur(vector(darkness * on_set, on_set), frame.pixels(lift(70)), frame.size)
        # A plain picture names no subject, and its darks count both as colour and as shade.
        modelled = mix(0.7, frame.subject, by_passes(self.own_colour))
        shading = graphite_for(darkness, around.x / around.y, stops, modelled, care(frame))
        shading *= mix(1 - around.x * 0.45, 1, by_passes(self.own_colour))
        # The sky is left as paper, unless it is the dark blue of night.
        night = ramp(0.6, 0.8, darkness) * ramp(0.05, 0.12, colour.z - colour.x)
        shading *= mix(1 - remoteness(frame) * self.thinning, night, is_sky(frame))
        behind = clamp(1 - around.y) * 1.6 + clamp(broad.z * 0.12 + 0.3)
        behind *= mix(ramp(0.5, 0.9, remoteness(frame)) * 2.2, 1, is_sky(frame)) * on_set
        return maximum(shading, behind * self.backdrop * 0.4)

    def _accents(self, frame: Frame, tone: Scalar) -> Scalar:
        sharp = blur(tone, maximum(frame.pixels(lift(2)), 1.5))
        around = wide_blur(tone, frame.pixels(lift(14)), frame.size)
        darker = clamp((around - sharp - 0.03) / (sharp + 0.25))
        return switch(self.accents, lift(0), darker * self.accents * mix(2, 4, care(frame)))
