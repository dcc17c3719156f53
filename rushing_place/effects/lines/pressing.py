"""How hard a pen presses on each surface: by distance, shade, fog and the artist's paint."""

from functools import partial

from ...pixel import (
    Scalar,
    clamp,
    lift,
    maximum,
    ramp,
    switch,
    unless_absent,
)
from ...pixel.sampling import wide_blur
from ..distance import remoteness
from ..frame import Frame
from ..parameters import Number
from ..shade import stops_of_shade
from .kinds import Kinds

pen_number = partial(Number, section="Pen", when={"find_in": ("geometry",)})
_MOST_SWELL = 0.8
_FLECK_REACH = 56
"""A particle that fills a third of a blur this wide, at 1080p, is a thing like any other."""


class Pressing(Kinds):
    thinning = pen_number(0, tip="How much lines thin with distance beyond the subject")
    halo = pen_number(0, tip="How much other lines thin around the subject")
    swell = pen_number(0, tip="How much heavier lines are in shade")
    fog = pen_number(1, tip="How fully lines fade where haze or fog hides their surface")
    fine_particles = pen_number(
        0.8, tip="How much thinner lines are on snow, rain and other small particles"
    )

    def force(self, frame: Frame) -> Scalar:
        """What the weight of lines on this pixel's surface is multiplied by, but for the halo."""
        factors = (
            (self.thinning, -remoteness(frame) * 0.85),
            (self.swell, ramp(-0.5, 1, stops_of_shade(frame)) * _MOST_SWELL),
            (self.fog, -ramp(0.1, 0.9, frame.haze)),
        )
        force = self.size_by_paint(frame) * super().strength_by_paint(frame)
        for amount, change in factors:
            force *= switch(amount, lift(1), change * amount + 1)
        return self.off_flecks(frame, force, self.fine_particles)

    def off_flecks(self, frame: Frame, ink: Scalar, share: Scalar) -> Scalar:
        """Less this share on small particles. With the usual line, a snowflake would be all ink."""
        bulk = wide_blur(frame.particles, frame.pixels(lift(_FLECK_REACH)), frame.size)
        eased = ink * (1 - clamp(frame.particles * 4) * (1 - ramp(0.15, 0.35, bulk)) * share)
        eased = unless_absent(frame.particles, eased, otherwise=ink)
        return switch(self.fine_particles, ink, eased)

    def most_force(self) -> Scalar:
        by_paint = switch(self.follow_paint, lift(1), maximum(self.painted_size, 1))
        return (self.swell * _MOST_SWELL + 1) * by_paint

    def strength_by_paint(self, frame: Frame) -> Scalar:
        """Half of a contour lies beside its surface, so paint acts through the force alone."""
        return lift(1)
