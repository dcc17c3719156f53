"""The dither's five zones in false colour. This effect is for viewports, and is never rendered."""

from dataclasses import replace

from ...effects.dither import Dither
from ...effects.frame import Frame
from ...effects.look import Look, Step
from ...pixel import Rgba, Vector, mix, rgba, vector

# From dark to light. Each is lighter than the last, so that they read without colour vision too.
ZONE_COLOURS = {
    "Light Dots": (0.2, 0.06, 0.36),
    "Solid Ink": (0.13, 0.33, 0.75),
    "Mixed Dots": (0.15, 0.65, 0.5),
    "Sparse Dots": (0.98, 0.66, 0.2),
    "Solid Paper": (1.0, 0.97, 0.8),
}


class ZoneColours(Dither):
    """A flat colour for each zone."""

    def picture(self, frame: Frame) -> Rgba:
        tone = self.lightness(frame)
        darkest, ink, mixed, sparse, paper = (vector(*each) for each in ZONE_COLOURS.values())
        on_ink: Vector = mix(
            mixed, mix(ink, darkest, tone < self.dark_start), tone < self.mid_start
        )
        on_paper: Vector = mix(paper, sparse, tone < self.bright_start)
        return rgba(mix(on_paper, on_ink, tone < self.light_start), frame.image.alpha)


def zone_look(look: Look) -> Look:
    """The look as far as its first dither, or else its levels and the usual boundaries."""
    for index, step in enumerate(look.steps):
        if step.effect is Dither and step.values["enabled"]:
            return replace(look, steps=(*look.steps[:index], Step(ZoneColours, step.values)))
    return replace(look, steps=(look.steps[0], Step(ZoneColours, Dither.defaults())))
