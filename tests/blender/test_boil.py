"""Drawings that are made again every few frames."""

import numpy as np
import pytest
from pictures import colours, flat, only, stylised

from rushing_place.effects import all_effects
from rushing_place.scene.compositing.stylizer import Stylizer
from scripts.testbed.rendering import render
from scripts.testbed.traced import traced_frame

BOILING = [
    (name, {"anchor": anchor} if anchor else {})
    for name, effect in all_effects().items()
    if "boil" in effect.parameters
    for anchor in (("screen", "surface") if "anchor" in effect.parameters else ("",))
]
INPUTS = traced_frame(96, 180)


def drawings(look, frames):
    """For each frame, the number of the drawing that it shows."""
    stylize = Stylizer(look)
    pictures = [stylize(INPUTS | {"frame_number": frame}).tobytes() for frame in frames]
    return [list(dict.fromkeys(pictures)).index(each) for each in pictures]


@pytest.mark.parametrize(("effect", "values"), BOILING, ids=str)
def test_every_drawn_effect_boils_on_surfaces_and_on_the_screen(effect, values):
    stylize = Stylizer(only(effect, boil=1, **values))
    first, second = (stylize(INPUTS | {"frame_number": frame}) for frame in (2, 3))
    assert (first != second)[INPUTS["depth"] < 100].mean() > 0.003


def test_hold_and_cycle_set_the_timing_and_by_default_all_is_still():
    assert drawings(only("halftone"), (1, 3, 50)) == [0, 0, 0]
    assert drawings(only("halftone", boil=0.1), range(-1, 5)) == [0, 0, 1, 1, 2, 2]
    cycled = only("halftone", boil=1, hold=3, cycle=3, density=20)
    assert drawings(cycled, (1, 3, 4, 7, 10, 13, 100_000)) == [0, 0, 1, 2, 0, 1, 0]
    assert drawings(only("stipple", boil=1, hold=1), (1, 257, 513)) == [0, 1, 2]


def test_more_boil_moves_lines_further_and_keeps_their_ink():
    def inked(boil):
        look = only("outline", smooth=True, on_paper=True, split=0, width=12, boil=boil)
        return 1 - Stylizer(look)(INPUTS)[..., 0] / 255

    still, little, much = map(inked, (0, 0.3, 1))
    assert np.abs(much - still).sum() > np.abs(little - still).sum() * 2 > 0
    assert much.sum() == pytest.approx(still.sum(), rel=0.05)


def test_frames_rendered_in_any_order_are_equal_in_pairs_and_keep_two_colours(scene):
    stylised(scene, only("dither", pattern="blue-noise", boil=1), flat(0.5, 48, 48))
    frames = {}
    for number in (4, 1, 3, 2):
        scene.frame_set(number)
        frames[number] = render(scene)
    assert (frames[1] == frames[2]).all() and (frames[3] == frames[4]).all()
    assert (frames[2] != frames[3]).any(axis=2).mean() > 0.3 and len(colours(frames[3])) == 2
