"""Screens and hatching do not beat against the pixels, however small the frame."""

import pytest

from rushing_place.effects.look import Look, Step
from rushing_place.scene.compositing.stylizer import Stylizer
from scripts.testbed.moire import HEIGHTS, marks_of, moire


def beats(step, heights=HEIGHTS[:5]):
    stylizer = Stylizer(Look.of(step))
    return [moire(stylizer, step.values["density"], height) for height in heights]


@pytest.mark.parametrize("preset", ["halftone", "halftone-negative", "manga", "engraving"])
def test_an_even_tone_stays_even(preset):
    assert max(beats(marks_of(preset))) < 4.5


@pytest.mark.parametrize("values", [{"shape": "line"}, {"shape": "square", "angle": 15}])
def test_so_it_does_for_other_screens(values):
    assert max(beats(Step.of("halftone", **values))) < 4.5


@pytest.mark.parametrize("preset", ["cross-hatch", "pen-and-ink"])
def test_strokes_are_about_as_even_in_a_small_frame_as_in_a_large_one(preset):
    *small, large = beats(marks_of(preset))
    assert max(small) < large * 1.4


def test_the_measure_finds_lines_that_do_beat():
    assert beats(Step.of("hatching", style="layers", wobble=0), [720])[0] > 20
