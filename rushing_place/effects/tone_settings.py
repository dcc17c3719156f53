"""The values that every effect which draws marks has for its tones."""

from functools import partial

from .inks import InkEffect
from .parameters import Choice, Number, Toggle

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


class HasTones(InkEffect):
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
