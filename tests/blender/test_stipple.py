"""Stipple on exact passes. Its dots are as many pixels wide as they are at 720p."""

import numpy as np
import pytest
from pictures import only, shaded, toned

from scripts.testbed import forms
from scripts.testbed.patterns import blobs, regularity

SIZE, MIDDLE = 256, np.s_[110:238, 64:192]
FORMS = {
    "floor": forms.seen(forms.floor, 1, SIZE, turn=0.5, tilt=0.15),
    "wall": forms.seen(forms.wall, 1, SIZE),
    "ball": forms.seen(forms.ball, 1, SIZE, away=2.5),
}


def stipple(width=2.27, **values):
    return only("stipple", dot_size=width * 1080 / SIZE, **{"anchor": "surface"} | values)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("smooth", [False, True])
def test_dots_are_scattered_and_keep_the_tone(form, smooth):
    tones = [0, 0.25, 0.55, 0.7, 0.85, 1]
    frames = shaded(stipple(smooth=smooth), *(toned(FORMS[form], tone) for tone in tones))
    found = [each[MIDDLE] for each in frames]
    assert [each.mean() for each in found] == pytest.approx(tones, abs=0.04)
    assert (found[0].max(), found[-1].min()) == (0, 1)
    assert max(map(regularity, found[2:5])) <= 3
    assert (len(np.unique(found[3])) > 2) == smooth


@pytest.mark.parametrize("form", FORMS)
def test_dots_are_round_and_of_one_size_at_any_tone(form):
    for found in shaded(stipple(5), *(toned(FORMS[form], tone) for tone in (0.96, 0.85))):
        extents = np.array([np.ptp(each, axis=0) + 1 for each in blobs(found[110:] < 0.5)])
        assert np.median(extents, axis=0) == pytest.approx((5, 5), abs=0.5)
        assert (np.abs(extents - 5).max(axis=1) <= 1).mean() > 0.6


def test_darker_tones_and_nearer_walls_keep_every_dot():
    look = stipple(4, smooth=True)
    far, near = (forms.seen(forms.wall, 0.93, SIZE, 0, 0, away) for away in (5, 2))
    light, dark, closer = shaded(look, far, toned(far, 0.7), near)
    assert (dark < 0.5)[4:-4, 4:-4][light[4:-4, 4:-4] == 0].all()
    middles = np.array([each.mean(axis=0) for each in blobs(light[64:192, 64:192] < 0.5)])
    assert len(middles) > 70
    assert (closer[tuple((middles * 2 + 1).astype(int).T)] < 0.5).mean() > 0.93


def test_anchored_dither_can_be_smooth():
    look = only("dither", pattern="blue-noise", anchor="surface", density=60, smooth=True)
    [found] = shaded(look, toned(FORMS["wall"], 0.7))
    assert found.mean() == pytest.approx(0.7, abs=0.03)
    assert 0.15 < ((found > 0) & (found < 1)).mean() < 0.5


def test_a_solid_keeps_its_edge():
    halves = np.tile(np.arange(SIZE) < 100, (SIZE, 1))
    [found] = shaded(stipple(smooth=True), toned(FORMS["wall"], halves))
    assert np.array_equal(found, halves)
