"""Print: the picture as one to four plates of transparent ink, laid over one another."""

from typing import ClassVar

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    function,
    lift,
    minimum,
    mix,
    rgba,
    switch,
)
from ..pixel.graph import Node
from .anchors import ANCHORS
from .colour import WHITE, linear_light
from .frame import Frame
from .laying import film_alpha, lifted
from .marks import fineness_of
from .parameters import Choice, Colour, Count, Number, Toggle
from .printing.plates import Plate, plate_parameters, screened
from .printing.press import Press
from .printing.separation import darkest_of, emboldened, separated

TONE_SCALES = {
    "display": "Marks average to the colour on screen. For marks large enough to see",
    "linear": "Marks average to the amount of light. For screens so fine that the eye blends them",
}


@function
def overprinted(beneath: Vector, ink: Vector, cover: Scalar) -> Vector:
    """A transparent ink over what is printed already."""
    return beneath * ((ink - 1) * cover + 1)


class Print(Press):
    """CMYK, or one to four inks of your own, each with its screen, printed over one another."""

    keeps_colours = True
    plate_inks: ClassVar = {f"plate_{number}": f"ink_{number}" for number in "1234"}

    inks = Count(4, range=(1, 4), tip="How many inks there are")
    ink_1, screen_1, angle_1, fineness_1 = plate_parameters(inks, 1, "#00aeef", 15)
    ink_2, screen_2, angle_2, fineness_2 = plate_parameters(inks, 2, "#ec008c", 75)
    # Yellow has only 15° to itself, so printers make it finer, which hides its moire.
    ink_3, screen_3, angle_3, fineness_3 = plate_parameters(inks, 3, "#fff200", 0, 1.08)
    ink_4, screen_4, angle_4, fineness_4 = plate_parameters(inks, 4, "#231f20", 45)
    paper = Colour("#ffffff", tip="The colour of the paper, which tints the inks too")
    clear_paper = Toggle(False, tip="Leave the paper transparent, so that only ink has alpha")
    density = Number(150, range=(4, 600), tip="Dots up the height of the frame")
    anchor = Choice(ANCHORS, tip="What the marks are fixed to")
    smooth = Toggle(True, tip="Anti-alias the marks. Off, each is wholly on a pixel or not")
    flatten = Number(0, tip="How far marks give way to even tints")
    saturation = Number(1, range=(0, 2), section="Separation", tip="How vivid the colours are")
    boldness = Number(
        0, section="Separation", tip="How far pale tints clear to paper, and strong ones fill in"
    )
    sharpen = Number(
        0,
        range=(0, 2),
        section="Separation",
        tip="How much edges are stressed, to survive the screen",
    )
    key_strength = Number(
        0.5,
        section="Separation",
        when={"inks": (4.0,)},
        tip="How much of grey the darkest ink prints. The other three mix the rest",
    )
    tone_scale = Choice(TONE_SCALES, section="Separation", tip="What the marks average to")
    finer_subject = Number(0, section="Subject", tip="How much finer the marks on the subject are")
    flatten_subject = Number(
        0, section="Subject", tip="How far the marks on the subject give way to even tints"
    )

    def picture(self, frame: Frame) -> Rgba:
        printed = self.paper
        for plate, cover in zip(self.plates(), self.layers(frame).values(), strict=True):
            printed = overprinted(printed, plate.ink, cover)
        ink = lifted(printed, self.paper, lift(0))
        alone = rgba(ink.rgb, ink.alpha * film_alpha(frame))
        return switch(self.clear_paper, rgba(printed, frame.image.alpha), alone)

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        """Each plate's alpha. The picture is the paper, multiplied by each ink at its alpha."""
        plates = self.plates()
        inks = [plate.ink for plate in plates]
        picture = clamp(mix(WHITE * frame.tone, frame.image.rgb, self.saturation))
        detail = picture - blur(picture, minimum(frame.height * 2 / self.density, 24))
        picture = switch(self.sharpen, picture, clamp(detail * self.sharpen + picture))
        colour, a, b, c, d = (
            switch(self.tone_scale, each, linear_light(each)) for each in (picture, *inks)
        )
        shares, is_key = (
            separated(colour, a, b, c, d, self.inks, self.key_strength),
            darkest_of(*inks),
        )
        density = self.density * fineness_of(self, frame, self.finer_subject, self.anchor)
        on_subject = mix(self.flatten, 1, frame.subject * self.flatten_subject)
        flat = switch(self.flatten_subject, self.flatten, on_subject)
        covers = {}
        bold = [emboldened(share, self.boldness) for share in shares]
        for index, share in enumerate(self.on_plates(frame, bold, is_key)):
            plate = plates[index]
            marks = screened(frame, plate, share, density, self.anchor, self.smooth)
            covers[f"plate_{index + 1}"] = self.on_paper(frame, index, mix(marks, share, flat))
        return covers

    def backing(self, frame: Frame) -> dict[str, Node]:
        plates = zip(self.plate_inks, self.plates(), strict=True)
        inks = {f"{layer}_ink": plate.ink.node for layer, plate in plates}
        ground = rgba(self.paper, frame.image.alpha * ~self.clear_paper)
        return super().backing(frame) | inks | {"ground": ground.node}

    def plates(self) -> list[Plate]:
        """Those past the number of inks are white."""
        plates = [Plate(*(getattr(self, f"{name}_{n}") for name in Plate._fields)) for n in "1234"]
        return [
            plate._replace(ink=mix(WHITE, plate.ink, self.inks > index + 0.5))
            for index, plate in enumerate(plates)
        ]

    def outputs(self, frame: Frame) -> dict[str, Node]:
        """Lines are drawn in the darkest ink."""
        inks = [plate.ink for plate in self.plates()]
        key: Vector = self.paper
        for ink, is_darkest in zip(inks, darkest_of(*inks), strict=True):
            key = mix(key, self.paper * ink, is_darkest)
        is_clear = frame.earlier_clear | (self.clear_paper & self.enabled)
        handed = {"earlier_ink": key, "earlier_paper": self.paper, "earlier_clear": is_clear}
        return super().outputs(frame) | {name: each.node for name, each in handed.items()}
