"""How dark the marks on each pixel should be: from the picture, or from light and colour."""

from functools import partial
from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    blur,
    clamp,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    rgba,
    rounded,
    switch,
    vector,
)
from ..pixel.sampling import small_blur
from .colour import displayed, luminance_of, tone_of
from .distance import is_sky, set_remoteness
from .fading import blackout, outstanding
from .frame import Frame
from .half_size import HalfSize
from .inked_sky import as_scenery, blueness, colourfulness, sky_parts
from .inks import InkEffect
from .parameters import Choice, Number, Toggle
from .passes.coverage import peak
from .shade import distance_inside, hovering, settled, shade, shade_radius, stops_of_shade
from .sky import height_in_sky
from .smoke import smoke

TONE_SCALES = {
    "display": "Paper's share of the area is the tone on screen. For marks large enough to see",
    "linear": "Paper's share is the amount of light. For patterns so fine that the eye blends them",
}
TONE_SOURCES = {
    "picture": "The tone of the picture so far",
    "light": "Only the shade, whatever the colour. Lit surfaces stay empty",
    "colour": "Only the surface's own colour, whatever the light",
    "blend": "The shade laid over the surface's own colour",
}
REGIONS = {
    "anywhere": "Marks go wherever the tone is dark",
    "shade": "Marks keep to the shade",
    "light": "Marks keep to the light",
}

_BY_LIGHT = {"tone_from": ("light", "blend")}
_BY_COLOUR = {"tone_from": ("colour", "blend")}
_tone = partial(Number, section="Tone")
_of_light = partial(_tone, when=_BY_LIGHT)
_of_colour = partial(_tone, when=_BY_COLOUR)
_clearing = partial(Number, section="Subject and Distance")
_PALEST_INKED = 0.66
"""Colours lighter than this, such as skin, are left as paper."""
_LONE_SHADE = 54
"""On a face, shade with little more of it within this many pixels at 1080p is a blemish."""


class Around(NamedTuple):
    """What depends on a pixel's neighbours."""

    into_shade: Scalar  # in pixels, up to a few
    stops: Scalar
    tone: Scalar  # of the surface: blurred widely if colours can be solid, and else barely
    cleared: Scalar
    scenery: Scalar  # 0 off the sky
    blackout: Scalar


class TonedEffect(InkEffect):
    tone_from = Choice(TONE_SOURCES, section="Tone", tip="What the marks stand for")
    tone_scale = Choice(
        TONE_SCALES,
        section="Tone",
        when={"tone_from": ("picture",)},
        tip="What the paper's share of an area stands for",
    )
    shade_strength = _of_light(0.25, tip="The share of ink where shade begins")
    half_shade = _of_light(
        0, tip="How much of that ink goes on what is only just lit, to give the set its volume"
    )
    deepening = _of_light(0.12, tip="How much more ink each halving of the light adds")
    colour_strength = _of_colour(0.5, tip="The share of ink on a black surface")
    sky_strength = _tone(0, tip="The share of ink high in the sky. It fades toward the horizon")
    scenery = _tone(0, tip="The share of ink on dark things in the sky, such as an HDRI's trees")
    tone_step = _tone(
        0, range=(0, 0.5), unit="share", tip="Round the share of ink to flat steps of this size"
    )
    gradation = _of_light(
        0, tip="Deepening for all but the subject, which Tone Step leaves as a smooth gradient"
    )
    solid_above = _tone(1, tip="A share of ink above this becomes solid")
    solid_colours = _tone(0, tip="Colours darker than this, such as the pupils of eyes, are solid")
    solid_shade = Toggle(
        False,
        section="Tone",
        when=_BY_LIGHT,
        tip="Print all shade solid, with a clean edge that marks do not fray",
    )
    keep_to = Choice(REGIONS, section="Tone", tip="Where marks may go")

    halo = _clearing(0, tip="How fully marks clear away behind silhouettes, and round the subject")
    halo_size = _clearing(
        60, range=(4, 256), unit="pixels", tip="How far they clear away, at 1080p"
    )
    keep_solids = _clearing(0, tip="How fully solid colours stay where the halo clears all else")
    thinning = _clearing(0, tip="How much marks thin out with distance beyond the subject")
    plain_set = _clearing(
        0, when=_BY_COLOUR, tip="How much less the colours of all but the subject count"
    )
    spare_subject = _clearing(
        0, when=_BY_LIGHT, tip="How much less shade the subject's pale colours get, as on a face"
    )
    clean_face = _clearing(
        0,
        when=_BY_LIGHT,
        tip="How fully slivers of shade, as under a lip, are left off the subject's pale colours",
    )

    def lightness(self, frame: Frame) -> Scalar:
        """The share of paper that this pixel should have."""
        picture, around = frame.image.rgb, self._around(frame)
        shown = switch(self.tone_scale, tone_of(picture), luminance_of(picture))
        own, black = self._own_tone(frame, around)
        lit, coloured = self._from_light(frame, around, own), self._from_colour(frame, around, own)
        drawn = (each * (1 - smoke(frame)) for each in (lit, coloured, lit * coloured))
        tone = switch(self.tone_from, shown, *drawn)
        in_sky = is_sky(frame) * height_in_sky(frame) * self.sky_strength
        ink = switch(self.sky_strength, 1 - tone, maximum(1 - tone, in_sky))
        masses = (1 - ramp(0.3, 0.5, around.tone)) * around.scenery
        ink = switch(self.scenery, ink, maximum(ink, masses * self.scenery))
        # As a step, half shade would lie on a wall in a blot wherever the light crossed it.
        half = self._half_shade(frame, around) * (1 - frame.haze)
        half = switch(self.tone_from, lift(0), half, lift(0), half)
        stepped = clamp(rounded(ink / self.tone_step) * self.tone_step)
        ink = switch(self.tone_step, ink, maximum(stepped, half))
        graded = maximum(around.stops, 0) * (1 - frame.subject) * (1 - frame.haze) * self.gradation
        ink = switch(self.gradation, ink, clamp(ink + graded))
        solid = ramp(self.solid_above, self.solid_above + 0.02, ink)
        solid = switch(self.solid_colours, solid, solid | black)

        # Marks thin out. A solid would pass through grey, so it ends at a clean edge.
        cleared = self._cleared(frame)
        night = _night(frame, around, own)
        night = switch(self.tone_from, lift(0), lift(0), night, night)
        remoteness = set_remoteness(frame) - night
        ink *= switch(self.thinning, lift(1), 1 - maximum(remoteness, 0) * self.thinning)
        # In the night sky, a halo round all the set would be a glow.
        ink *= switch(self.halo, lift(1), 1 - mix(cleared, ramp(0.66, 0.95, cleared), night))
        solid *= switch(self.halo, lift(1), 1 - ramp(0.74, 0.8, cleared))
        kept = switch(self.solid_colours, solid, solid | (black * self.keep_solids))
        solid = switch(self.keep_solids, solid, kept)
        ink = mix(ink, 1, solid)
        ink = switch(self.tone_from, ink, *[mix(ink, 1, around.blackout)] * 3)
        return 1 - ink * self._region(frame)

    def with_solid_shade(self, frame: Frame, marks: Scalar) -> Scalar:
        """On the set it spreads a little, over the fringe of marks that half shade leaves."""
        inside = self._around(frame).into_shade
        block = clamp(mix(inside * 1.5 + 2.4, inside * 2.5 + 0.5, frame.subject))
        block *= switch(self.halo, lift(1), 1 - ramp(0.8, 0.9, self._cleared(frame)))
        block *= (frame.haze < 0.5) * self._region(frame)
        filled = switch(self.tone_from, marks, marks | block, marks, marks | block)
        return switch(self.solid_shade, marks, filled)

    def _shade(self, around: Around) -> Scalar:
        """Under a solid, marks begin inside its edge."""
        return clamp(around.into_shade + switch(self.solid_shade, lift(0.5), lift(-0.5)))

    def _cleared(self, frame: Frame) -> Scalar:
        return self._around(frame).cleared * (1 - frame.subject) * self.halo

    def _region(self, frame: Frame) -> Scalar:
        return switch(self.keep_to, lift(1), shade(frame), 1 - shade(frame))

    def _around(self, frame: Frame) -> Around:
        """All of it shares its blurs, and is stretched once. Only the passes in use are read."""
        half, none, radius = HalfSize(frame), lift(0), shade_radius(frame)
        stops = minimum(maximum(stops_of_shade(frame), -1), 4)
        stops = switch(self.tone_from, none, stops, none, stops)
        tone = self._if_coloured(_sharp_tone(frame))
        small = half.of(vector(clamp(stops + 0.5), stops, tone))
        soft = small_blur(small, radius)
        broad = blur(rgba(hovering(soft.x) + soft * vector(0, 0, 1), soft.x), radius * 2)
        level = settled(soft.x, broad.rgb)
        on_face = half.subject * ramp(0.65, 0.78, broad.rgb.z) * self.clean_face
        # Shade along the subject's outline models it, however narrow.
        beside = maximum(soft.x, 1 - half.subject)
        company = half.wide_blur(beside, frame.pixels(lift(_LONE_SHADE))) * 2.6 - 0.78
        cleaned = mix(level, minimum(broad.alpha + 0.02, company), on_face)
        level = switch(self.clean_face, level, cleaned)
        tone = switch(self.solid_colours, small.z, broad.rgb.z)
        found = vector(distance_inside(level), soft.y, tone)
        cleared = half.cleared_above_ground(frame.pixels(self.halo_size))
        whole = half.stretched(rgba(found, cleared))
        overall = self._overall(half, small.z)
        near, scenery = whole.rgb, overall.x * is_sky(frame)
        return Around(near.x, near.y, near.z, whole.alpha, scenery, overall.y)

    def _overall(self, half: HalfSize, tone: Scalar) -> Vector:
        """Whether the sky is scenery, and whether the render has gone black."""
        frame = half.frame
        bright = switch(self.tone_from, lift(1), *[frame.brightness] * 3)
        small = half.of(
            vector(bright, self._if_coloured(blueness(displayed(frame.surface_colour))))
        )
        mean = half.mean(rgba(sky_parts(half, tone, small.y), outstanding(small.x)))
        return half.filled_whole(vector(as_scenery(mean.rgb), blackout(mean.alpha, mean.rgb.z)))

    def _if_coloured(self, of_colour: Scalar) -> Scalar:
        """0 unless some value needs the surfaces' colour, which costs passes."""
        if_light = switch(
            self.spare_subject, switch(self.clean_face, lift(0), of_colour), of_colour
        )
        by_source = switch(self.tone_from, lift(0), if_light, of_colour, of_colour)
        return switch(self.solid_colours, switch(self.scenery, by_source, of_colour), of_colour)

    def _own_tone(self, frame: Frame, around: Around) -> tuple[Scalar, Scalar]:
        """The surface's tone without its grain, and how much of the pixel is of a solid colour."""
        # What is small and dark on a pale ground, like a lash, looks darker than it is.
        # On the set, that would fill only the tips of letters.
        is_lash = ramp(0.47, 0.58, around.tone) * frame.subject
        darkest = self.solid_colours * (is_lash * 1.4 + 1)
        # At full size, which keeps shapes as thin as lashes.
        tone, radius = _sharp_tone(frame), maximum(frame.pixels(lift(3)), 1.5)
        soft = blur(vector(tone, clamp((darkest - tone) * 250 + 0.5)), radius)
        black = clamp((soft.y - 0.5) * (radius * 0.6 + 0.9) + 0.5)
        black *= _has_colour(frame, around) * (frame.haze < 0.5)
        return switch(self.solid_colours, around.tone, soft.x), black

    def _from_light(self, frame: Frame, around: Around, own: Scalar) -> Scalar:
        ink = clamp(self.shade_strength + maximum(around.stops, 0) * self.deepening)
        half = switch(self.tone_step, self._half_shade(frame, around), lift(0))
        ink = mix(half, ink, self._shade(around))
        pale = frame.subject * ramp(0.55, 0.7, own)
        ink *= switch(self.spare_subject, lift(1), 1 - pale * self.spare_subject)
        return 1 - ink * (1 - frame.haze)

    def _half_shade(self, frame: Frame, around: Around) -> Scalar:
        strength = self.half_shade * self.shade_strength
        return ramp(-0.5, -0.25, around.stops) * (1 - frame.subject) * strength

    def _from_colour(self, frame: Frame, around: Around, own: Scalar) -> Scalar:
        darkness = 1 - ramp(0.1, _PALEST_INKED, own)
        # The subject's middle tones count for more, which parts hair from skin.
        darkness *= mix(darkness, ramp(0.05, 0.3, darkness), frame.subject * 0.55)
        darkness *= _has_colour(frame, around)
        # The darkest colours count everywhere, or solids would lie in blank paper.
        plain = (1 - frame.subject) * (1 - ramp(0.62, 0.9, darkness))
        darkness *= switch(self.plain_set, lift(1), 1 - self.plain_set * plain)
        darkness = maximum(darkness, _night(frame, around, own))
        return 1 - darkness * self.colour_strength * (1 - frame.haze)


def _has_colour(frame: Frame, around: Around) -> Scalar:
    """A dark blue sky is the night. A grey or black one is only a backdrop, and stays paper."""
    colour = displayed(frame.surface_colour)
    return mix(1, colourfulness(colour), is_sky(frame)) * (1 - around.scenery)


def _night(frame: Frame, around: Around, tone: Scalar) -> Scalar:
    """A dim blue sky must outweigh the set, even where a fit has raised the exposure."""
    is_even = is_sky(frame) - around.scenery
    return blueness(displayed(frame.surface_colour)) * is_even * (1 - ramp(0.32, 0.5, tone))


def _sharp_tone(frame: Frame) -> Scalar:
    """Of the surface's colour. A vivid one looks lighter than a grey of the same tone."""
    colour = displayed(frame.surface_colour)
    return tone_of(colour) * 0.75 + peak(colour) * 0.25
