"""How dark the marks on each pixel should be: from the picture, or from light and colour."""

from ..pixel import (
    Scalar,
    blur,
    clamp,
    lift,
    maximum,
    mix,
    ramp,
    rounded,
    switch,
    vector,
)
from .colour import displayed, luminance_of, tone_of
from .distance import is_sky, set_remoteness
from .frame import Frame
from .inked_sky import blueness, colourfulness
from .shade import shade
from .sky import height_in_sky
from .smoke import smoke
from .tone_settings import HasTones
from .tone_surroundings import Around, look_around, sharp_tone

_PALEST_INKED = 0.66
"""Colours lighter than this, such as skin, are left as paper."""


class TonedEffect(HasTones):
    def lightness(self, frame: Frame) -> Scalar:
        """The share of paper that this pixel should have."""
        picture, around = frame.image.rgb, look_around(self, frame)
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
        inside = look_around(self, frame).into_shade
        block = clamp(mix(inside * 1.5 + 2.4, inside * 2.5 + 0.5, frame.subject))
        block *= switch(self.halo, lift(1), 1 - ramp(0.8, 0.9, self._cleared(frame)))
        block *= (frame.haze < 0.5) * self._region(frame)
        filled = switch(self.tone_from, marks, marks | block, marks, marks | block)
        return switch(self.solid_shade, marks, filled)

    def _shade(self, around: Around) -> Scalar:
        """Under a solid, marks begin inside its edge."""
        return clamp(around.into_shade + switch(self.solid_shade, lift(0.5), lift(-0.5)))

    def _cleared(self, frame: Frame) -> Scalar:
        return look_around(self, frame).cleared * (1 - frame.subject) * self.halo

    def _region(self, frame: Frame) -> Scalar:
        return switch(self.keep_to, lift(1), shade(frame), 1 - shade(frame))

    def _own_tone(self, frame: Frame, around: Around) -> tuple[Scalar, Scalar]:
        """The surface's tone without its grain, and how much of the pixel is of a solid colour."""
        # What is small and dark on a pale ground, like a lash, looks darker than it is.
        # On the set, that would fill only the tips of letters.
        is_lash = ramp(0.47, 0.58, around.tone) * frame.subject
        darkest = self.solid_colours * (is_lash * 1.4 + 1)
        # At full size, which keeps shapes as thin as lashes.
        tone, radius = sharp_tone(frame), maximum(frame.pixels(lift(3)), 1.5)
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
    """A dark blue sky is the night. A grey or black one is a backdrop, unless Night Sky is set."""
    has_hue = colourfulness(displayed(frame.surface_colour))
    return mix(1, maximum(has_hue, frame.is_night), is_sky(frame)) * (1 - around.scenery)


def _night(frame: Frame, around: Around, tone: Scalar) -> Scalar:
    """A dim blue sky must outweigh the set, even where a fit has raised the exposure."""
    is_even = is_sky(frame) - around.scenery
    is_night = maximum(blueness(displayed(frame.surface_colour)), frame.is_night)
    return is_night * is_even * (1 - ramp(0.32, 0.5, tone))
