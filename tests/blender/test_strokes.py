"""The styles of hatching that follow form, on exact passes."""

from itertools import pairwise

import numpy as np
import pytest
from pictures import only, shaded, toned

from scripts.testbed import forms
from scripts.testbed.patterns import beyond_poles, blobs, direction_breaks
from scripts.testbed.slide import local_mean, mark_spacing

STYLES = ["strokes", "engraved", "gouged"]
TONES = [0, 0.15, 0.4, 0.65, 0.85, 1]
WALL = forms.seen(forms.wall, 0.5, 200)


def hatching(style, **values):
    return only("hatching", style=style, **{"density": 40, "anchor": "surface"} | values)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("anchor", "smooth"), [("screen", False), ("camera", True), ("surface", False)]
)
def test_tone_is_kept_and_the_ends_are_clean(style, anchor, smooth):
    found = shaded(hatching(style, anchor=anchor, smooth=smooth), *(toned(WALL, t) for t in TONES))
    assert [each.mean() for each in found] == pytest.approx(TONES, abs=0.04)
    assert (found[0].max(), found[-1].min()) == (0, 1)
    assert (len(np.unique(found[3])) > 2) == smooth


@pytest.mark.parametrize("is_y_up", [False, True])
def test_strokes_make_no_rings_on_the_front_of_a_model(is_y_up):
    ball = forms.seen(forms.ball, 0.8, turn=-0.4, tilt=0)
    if is_y_up:
        ball["rest"] = ball["rest"][..., [0, 2, 1]] * np.float32((1, 1, -1))
    [found] = shaded(hatching("strokes", smooth=True), ball)
    # Somewhere on a ring, the lines would be level.
    upward, across = (local_mean(change**2, 15) for change in np.gradient(found))
    front = np.hypot(*np.indices(found.shape) - 127.5) < 80
    assert (upward[front] / (upward + across)[front]).max() < 0.75


def test_darker_tones_only_add_strokes():
    found = shaded(hatching("strokes"), *(toned(WALL, t) for t in (0.92, 0.72, 0.5, 0.3)))
    for lighter, darker in pairwise(found):
        assert (darker[lighter == 0] == 0).mean() > 0.93


def test_strokes_have_ends_and_the_length_that_is_asked():
    lengths = []
    for asked in (5, 15):
        look = hatching("strokes", anchor="screen", density=70, stroke_length=asked, smooth=True)
        [found] = shaded(look, {"image": toned(WALL, 0.8)["image"].repeat(2, 0).repeat(2, 1)})
        spans = [np.hypot(*np.ptp(each, axis=0)) for each in blobs(found < 0.7)]
        lengths.append(np.percentile(spans, 75) / (400 / 70))
    assert lengths == pytest.approx([5, 15], rel=0.4)


def test_strokes_taper_before_the_edge_of_a_shadow():
    shadow = toned(WALL, np.where(np.arange(200) < 100, 0.72, 1))
    for feathering, ink in ((0, 0.28), (1, 0.06)):
        [found] = shaded(hatching("strokes", feathering=feathering, smooth=True), shadow)
        assert 1 - found[:, 98:100].mean() == pytest.approx(ink, abs=0.05)
        assert (found[:, 100:] == 1).all()


def test_gouges_are_cuts_of_paper_with_pointed_ends():
    look = hatching("gouged", anchor="screen", density=14, stroke_length=5, angle=-15, smooth=True)
    [found] = shaded(look, toned(WALL, 0.3))
    cuts = [each for each in blobs(found > 0.5) if each.min() > 0 and each.max() < 199]
    widths = [np.bincount(each[:, 1] - each[:, 1].min()) for each in cuts if len(each) > 60]
    assert len(widths) > 5
    assert np.median([each[[1, -2]].max() / each.max() for each in widths]) < 0.5


@pytest.mark.parametrize("smooth", [False, True])
def test_a_pale_sky_is_engraved_in_whole_lines(smooth):
    sky = toned(WALL | {"depth": WALL["depth"] + 1e10}, 0.92)
    [found] = shaded(hatching("engraved", smooth=smooth), sky)
    lines = blobs(found < 0.92)
    dashes = [each for each in lines if len(each) > 1 and each.min() > 0 and each.max() < 199]
    assert len(lines) > 8 and not dashes


def test_strokes_keep_their_spacing_at_any_distance():
    walls = [forms.seen(forms.wall, 0.72, 128, away=away) for away in (2, 2.6, 3.3, 4.2, 40)]
    found = shaded(hatching("strokes", density=20, smooth=True), *walls)
    spacings = [mark_spacing(each, np.ones_like(each)) for each in found]
    assert spacings == pytest.approx([128 / 20] * 5, rel=0.3)


@pytest.mark.parametrize(("form", "turn", "tilt"), [(forms.ball, 2.5, 0.7), (forms.torus, 2, 1.1)])
def test_lines_break_only_at_two_poles(form, turn, tilt):
    inputs = forms.seen(form, 0.65, 400, turn, tilt, away=4.6)

    def breaks(style, **values):
        [found] = shaded(hatching(style, density=90, smooth=True, **values), inputs)
        return beyond_poles(direction_breaks(found, forms.interior(inputs)), poles=2, radius=48)

    assert breaks("engraved") == breaks("strokes", pen_width=0.4) == 0
    assert breaks("layers") > 100  # Ruled layers have seams, so the measure can find one.


def test_a_plane_that_faces_a_pole_keeps_its_tone():
    pole = np.array([-0.192, 0.44, 0.877]) + 0.004
    plane = forms.seen(lambda points: points @ pole, 0.6, 128, tilt=1)
    [found] = shaded(hatching("engraved", density=25), plane)
    assert found.mean() == pytest.approx(0.6, abs=0.04)
    assert mark_spacing(found, np.ones_like(found)) < 8


@pytest.mark.parametrize("anchor", ["screen", "surface"])
def test_smooth_layers_keep_thin_lines_whole(anchor):
    look = hatching("layers", anchor=anchor, width=0.1, taper=0, angle=7, smooth=True)
    [found] = shaded(look, toned(WALL, 0.7))
    assert found.mean(axis=0) == pytest.approx(0.9, abs=0.025)
