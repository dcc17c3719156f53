"""Limiting an effect to chosen objects, and fading it with distance."""

import copy
from functools import partial
from typing import ClassVar

from ..pixel import Rgba, Scalar, lift, mix, ramp, rgba, switch, vector
from ..pixel.graph import Node
from ..pixel.values import V
from .frame import Frame
from .noise import BLUE_NOISE
from .painted_control import PaintedEffect
from .parameters import Number, Toggle

_falloff = partial(Number, section="Falloff", when={"falloff": (True,)})


class MaskedEffect(PaintedEffect):
    keeps_colours: ClassVar[bool] = False
    """Each pixel is wholly this effect's or wholly not, so that no third colour appears."""
    draws_over: ClassVar[bool] = False
    """On chosen objects it adds to earlier effects. Others start again from the plain picture."""

    masked = Toggle(
        False, label="Chosen Objects", section="Mask", tip="Apply it to the chosen objects only"
    )
    invert_mask = Toggle(
        False,
        label="All but Chosen",
        section="Mask",
        when={"masked": (True,)},
        tip="Apply it to everything except the chosen objects",
    )
    falloff = Toggle(
        False, label="Depth Falloff", section="Falloff", tip="Change its strength with distance"
    )
    near_depth = _falloff(5, range=(0, 100_000), unit="metres", tip="Where the change begins")
    far_depth = _falloff(30, range=(0, 100_000), unit="metres", tip="Where the change ends")
    near_strength = _falloff(1, tip="Its strength up to the near depth")
    far_strength = _falloff(0, tip="Its strength from the far depth on")

    def mask(self, frame: Frame) -> Scalar:
        """How much of this pixel the effect is for."""
        return switch(self.masked, lift(1), switch(self.invert_mask, frame.mask, 1 - frame.mask))

    def applied(self, frame: Frame) -> Rgba:
        full, (strength, mask) = self.picture(self.seen(frame)), self._amounts(frame)
        faded = self._if_fading(full, _blended(frame.image, full, strength))
        return switch(self.masked, faded, _blended(frame.image, faded, mask))

    def applied_layers(self, frame: Frame) -> dict[str, Scalar]:
        amount = self.share_applied(frame)
        return {name: each * amount for name, each in self.layers(self.seen(frame)).items()}

    def backing(self, frame: Frame) -> dict[str, Node]:
        return {} if self.draws_over else {"fresh": self.share_applied(frame).node}

    def share_applied(self, frame: Frame) -> Scalar:
        """How much of the effect this pixel gets."""
        strength, mask = self._amounts(frame)
        amount = self._if_fading(lift(1), strength) * switch(self.masked, lift(1), mask)
        return amount * self.enabled

    def seen(self, frame: Frame) -> Frame:
        """The frame with the picture that this effect starts from."""
        seen = copy.copy(frame)
        if not self.draws_over:
            on_chosen = switch(self.invert_mask, frame.source, frame.image)
            seen.image = switch(self.masked, frame.image, on_chosen)
        return seen

    def _if_fading(self, whole: V, faded: V) -> V:
        return switch(self.falloff, switch(self.follow_paint, whole, faded), faded)

    def _amounts(self, frame: Frame) -> tuple[Scalar, Scalar]:
        """How much of the effect the falloff and the paint leave, and how much the mask does."""
        distance = ramp(self.near_depth, self.far_depth, frame.depth)
        strength, mask = mix(self.near_strength, self.far_strength, distance), self.mask(frame)
        strength = switch(self.falloff, lift(1), strength) * self.strength_by_paint(frame)
        if self.keeps_colours:
            strength = BLUE_NOISE.at(frame.whole_pixel + vector(0.5, 0.5)).x < strength
            # A pixel shared equally goes to one side, so a mask and its inverse leave no gap.
            mask = abs((frame.mask > 0.5) - self.invert_mask)
        return strength, mask


def _blended(under: Rgba, over: Rgba, amount: Scalar) -> Rgba:
    return rgba(mix(under.rgb, over.rgb, amount), mix(under.alpha, over.alpha, amount))
