"""Flat colour: each surface's own colour, with a few designed steps of light."""

from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    halved,
    lift,
    maximum,
    mix,
    ramp,
    rgba,
    switch,
    vector,
)
from ..pixel.sampling import small_blur
from .colour import WHITE, displayed, tone_of
from .distance import is_sky, set_remoteness
from .fading import unfaded
from .flow import polished
from .frame import Frame
from .half_size import HalfSize
from .masking import MaskedEffect
from .parameters import Colour, Number, Toggle
from .passes.coverage import peak
from .poster_colour import ROUNDS, gradient_of, in_flat_steps
from .shade import clean_steps, shade_radius, stops_of_shade
from .simplifying import but_for_edges, crisper, flattened, with_firm_darks
from .sky import graded_blue, height_in_sky
from .staging import Staging, as_backdrop, into_rim, staging_of

_steps = partial(Number, section="Steps")
_SKIN_SHADE = vector(1, 0.8, 0.82)


class FlatColour(MaskedEffect):
    """Each surface's own colour, flat, with two or three steps of light."""

    shade_tint = Colour("#b8b2d2", tip="What colours are multiplied by in shade")
    warmth = Number(0.8, tip="How far pale warm colours, such as skin, shade toward red instead")
    simplify = Number(0.4, tip="How much of the grain of textures is flattened")
    poster_colour = Number(
        0,
        tip="Cut textures' gradients into flat colours: higher gives fewer. Needs Simplify above 0",
    )
    polish = Toggle(True, tip="Clean the edges of colours. Under ink or dots, off looks the same")
    saturation = Number(1, range=(0, 2), tip="How vivid the colours are")
    lift_darks = Number(
        0.15, tip="How much dark colours are lightened, so that shade shows on them"
    )
    light_colour = Number(0.6, tip="How much of a coloured lamp's hue the surfaces take")
    air = Number(0, tip="How much colours pale with distance beyond the subject")
    pale_set = Number(
        0,
        tip="How much all but the subject is paled: warm in light, cool in shade and blue at night",
    )
    sky_gradient = Number(0, tip="How much a clear sky deepens upward and pales at the horizon")

    smoothing = _steps(
        8,
        range=(0, 64),
        unit="pixels",
        tip="Shapes of shade smaller than this at 1080p are rounded off",
    )
    soft_set = _steps(
        0, tip="How far all but the subject is shaded in gradients, like a painted background"
    )
    model_subject = _steps(
        0, tip="How far the subject gets a lit and a shaded side, however bright or dim its light"
    )
    deep_shade = _steps(0.6, tip="How dark the second step of shade is. At 0 there is none")
    deep_stops = _steps(
        1.6, range=(0.1, 8), tip="How many stops under the look's Shade Below deep shade begins"
    )
    highlight = _steps(0, tip="How bright the highlight is. At 0 there is none")
    highlight_stops = _steps(
        1.2, range=(0.1, 8), tip="How many stops over the look's Shade Below the highlight begins"
    )
    rim = Toggle(
        False,
        section="Steps",
        tip="Put the highlight only on the subject's lit edge. Needs Highlight above 0",
    )
    highlight_tint = Colour("#fff4dc", section="Steps", tip="The colour of the highlight")

    def picture(self, frame: Frame) -> Rgba:
        half, stops = HalfSize(frame), stops_of_shade(frame)
        # What the passes lack still shows: fog, and a fade to black in the user's own nodes.
        source = half.of(rgba(frame.source.rgb, is_sky(frame)))
        soft = small_blur(source.rgb, frame.pixels(lift(6)))
        seen = half.stretched(rgba(soft, unfaded(half, source.rgb, source.alpha)))
        colour = self._local_colour(frame, source.alpha)

        steps, staging = self._light_steps(frame, stops)
        colour = mix(colour, self._shaded(frame, colour), steps.x)
        deeper = mix(colour, self._shaded(frame, colour), steps.y * self.deep_shade)
        colour = switch(self.deep_shade, colour, deeper)
        bright = steps.z * (self.highlight * switch(self.rim, ~is_sky(frame), frame.subject))
        # Black stays black, or sunlit lashes and pupils would turn grey.
        shone = 1 - (1 - colour) * (1 - self.highlight_tint * (bright * clamp(peak(colour) * 1.7)))
        colour = switch(self.highlight, colour, shone)

        hue = switch(self.light_colour, WHITE, self._lamp_hue(frame))
        around = half.stretched(rgba(hue, switch(self.pale_set, lift(0), staging.daylight)))
        colour = switch(self.light_colour, colour, colour * around.rgb)
        backdrop = as_backdrop(colour, steps.x, stops, around.alpha)
        paling = self.pale_set * (1 - frame.subject) * ~is_sky(frame)
        colour = switch(self.pale_set, colour, mix(colour, backdrop, paling)) * seen.alpha
        colour = switch(self.polish, colour, polished(colour, frame.size))
        return rgba(mix(colour, seen.rgb, frame.haze), frame.image.alpha)

    def _light_steps(self, frame: Frame, stops: Scalar) -> tuple[Vector, Staging]:
        """How much of the pixel is in shade, in deep shade and in the highlight."""
        half, beyond = HalfSize(frame), self._beyond(stops, -stops - self.highlight_stops)
        staging = staging_of(frame, stops, tone_of(self._small_colour(frame).rgb))
        own = mix(staging.stops, staging.modelled, staging.subject * self.model_subject)
        bright = -own - self.highlight_stops
        staged = self._beyond(own, switch(self.rim, bright, into_rim(bright, staging)))
        staged, plain = clamp(staged + 0.5), half.of(clamp(beyond + 0.5))
        small = switch(self.model_subject, switch(self.rim, plain, staged), staged)
        softness = switch(self.pale_set, lift(0), (1 - staging.subject) * self.pale_set)
        radius = shade_radius(frame, self.smoothing)
        steps = clean_steps(half, small, radius, self.highlight, softness)
        graded = mix(steps, clamp(beyond * (1 / 1.1) + 0.5), self.soft_set * (1 - frame.subject))
        return switch(self.soft_set, steps, graded), staging

    def _beyond(self, stops: Scalar, bright: Scalar) -> Vector:
        deep = switch(self.deep_shade, lift(0), stops - self.deep_stops)
        return vector(stops, deep, switch(self.highlight, lift(0), bright))

    def _simplifying(self, frame: Frame) -> Scalar:
        """The subject keeps more of its detail, but steps would be ragged with all of it."""
        kept = switch(self.poster_colour, lift(0.6), lift(0.3))
        return self.simplify * (1 - frame.subject * kept) * self.size_by_paint(frame)

    def _small_colour(self, frame: Frame) -> Rgba:
        return HalfSize(frame).of(rgba(displayed(frame.surface_colour), self._simplifying(frame)))

    def _local_colour(self, frame: Frame, small_sky: Scalar) -> Vector:
        half, colour = HalfSize(frame), displayed(frame.surface_colour)
        amount, small = self._simplifying(frame), self._small_colour(frame)
        flat = flattened(frame, small.rgb, small.alpha)
        flat = switch(self.poster_colour, flat, flattened(frame, small.rgb, small.alpha, ROUNDS))
        stretched = half.stretched(rgba(switch(self.simplify, WHITE, flat), small_sky))
        simple = but_for_edges(colour, stretched.rgb, amount)
        crisp = switch(self.polish, simple, crisper(frame, simple, amount))
        step = mix(self.poster_colour * 0.13, self.poster_colour * 0.28, frame.subject)
        stepped = in_flat_steps(simple, half.stretched(gradient_of(frame, flat)), step)
        stepped = with_firm_darks(stepped, simple, stretched.rgb, frame.subject * 0.7)
        stepped = mix(stepped, simple, stretched.alpha)  # In the sky, steps would be banding.
        colour = switch(self.simplify, colour, switch(self.poster_colour, crisp, stepped))
        grey = WHITE * tone_of(colour)
        colour = clamp(mix(grey, colour, self.saturation))
        colour *= (1 - peak(colour)) * (self.lift_darks * 3) + 1
        paled = mix(
            colour, vector(0.86, 0.9, 0.98), set_remoteness(frame) * self.air * ~is_sky(frame)
        )
        colour = clamp(switch(self.air, colour, paled))
        graded = graded_blue(colour, height_in_sky(frame), stretched.alpha * self.sky_gradient)
        return switch(self.sky_gradient, colour, graded)

    def _shaded(self, frame: Frame, colour: Vector) -> Vector:
        """Painters deepen a colour as they darken it, which keeps skin warm."""
        hue = colour / maximum(peak(colour), 1e-3)
        is_warm = ramp(0.06, 0.22, colour.x - colour.z) * ramp(0.7, 0.92, peak(colour))
        warm_tint = _SKIN_SHADE * (tone_of(self.shade_tint) / tone_of(_SKIN_SHADE) * 0.6 + 0.4)
        tint = mix(self.shade_tint, warm_tint, is_warm * self.warmth * (frame.subject * 0.6 + 0.4))
        return colour * mix(WHITE, hue, lift(0.4)) * tint

    def _lamp_hue(self, frame: Frame) -> Vector:
        """At half size. Nearly white light counts as white, so daylight leaves colours flat."""
        # The hue of a mere trace of light is noise.
        light = maximum(halved(frame.light, frame.size), frame.shade_light * (1 / 24))
        light = blur(light / maximum(peak(light), 1e-4), frame.pixels(lift(6)))
        hue = displayed(light / maximum(peak(light), 1e-4))
        tinted = ramp(0.2, 0.35, 1 + peak(-hue)) * self.light_colour
        return mix(WHITE, maximum(hue, 0.6), tinted)
