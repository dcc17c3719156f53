"""Presets as the film uses them."""

from ..effects.look import Look
from ..effects.presets import load_look


def tonal_look(name: str) -> Look:
    """A preset in two exact colours, whose marks follow the tones that the take was lit for."""
    look = load_look(name)
    marks = look.steps[1].effect.name
    settings = ("tone_from=picture", "solid_colours=0", "halo=0", "thinning=0", "smooth=off")
    return look.with_settings([*(f"{marks}.{each}" for each in settings), "outline.smooth=off"])
