"""Pencil and charcoal: strokes, smudges and searching lines. And how all the media hold still."""

import numpy as np
import pytest
from pictures import only, shaded, strongest_wave

from rushing_place.effects.look import Look, Step
from scripts.testbed import forms
from scripts.testbed.slide import local_mean

SIZE = 540, 360


def sheet(tones):
    grey = np.rint(np.broadcast_to(tones, SIZE) * 255).astype(np.uint8)
    image = np.dstack([grey, grey, grey, np.full_like(grey, 255)])
    return {"image": image, "depth": np.full(SIZE, 5, np.float32)}


def drawn(tones, **values):
    """What the strokes leave of a blank sheet."""
    blank = Step.of("outline", on_paper=True, find_in="tone", tone_step=1)
    plain = {"own_colour": 0, "border": 0, "halo": 0, "accents": 0, "ink": "#000000"}
    return shaded(Look.of(blank, Step.of("dry_strokes", **plain | values)), sheet(tones))[0]


def test_darker_tones_take_more_graphite_and_white_takes_none():
    paper = drawn(np.repeat([1, 0.6, 0.35, 0.05], 90))
    means = [paper[:, start + 20 : start + 70].mean() for start in range(0, 360, 90)]
    assert means[0] == 1 and (np.diff(means) < -0.06).all()
    # A broad black keeps its strokes, until the hand presses as hard as for charcoal.
    assert 0.35 < means[-1] < 0.55 and drawn(0.05, pressure=2).mean() < 0.25


@pytest.mark.parametrize("angle", [0, 60])
def test_strokes_run_at_their_angle(angle):
    paper = drawn(0.55, angle=angle)[::-1]
    _, direction = strongest_wave(paper - local_mean(paper, 7))
    assert abs((direction - 140 - angle + 90) % 180 - 90) < 22


def test_smudging_smooths_the_strokes_and_spreads_past_an_edge():
    tones = np.where(np.arange(360) < 180, 0.3, 1)
    crisp, rubbed = (drawn(tones, smudge=each) for each in (0, 1))
    assert np.diff(rubbed[:, :150]).std() < np.diff(crisp[:, :150]).std() / 3
    assert rubbed[:, 184].mean() < crisp[:, 184].mean() - 0.03


def test_a_lone_line_is_drawn_again_close_beside_itself():
    line = sheet(np.arange(360) != 40)
    [paper] = shaded(only("retrace", scatter=10), line)
    assert (paper[:, 40] < 0.7).all()
    beside = np.delete(paper, [39, 40, 41], axis=1) < 0.9
    assert beside.any(axis=1).mean() > 0.6 and (paper[:, 60:] == 1).all()


def test_each_try_adds_a_line_and_a_firm_subject_keeps_its_first():
    line = sheet(np.arange(360) != 40) | {"subject": np.ones(SIZE, np.float32)}
    papers = [shaded(only("retrace", scatter=32, tries=each), line)[0] for each in (1, 2, 3)]
    assert papers[0].mean() > papers[1].mean() > papers[2].mean()
    [firm] = shaded(only("retrace", scatter=32, firm_subject=1), line)
    assert firm[:, 40].max() == 0 and papers[2][:, 40].max() > 0.1


def test_tinted_paper_is_not_drawn_again():
    look = Look.of(Step.of("halftone", paper="#cccccc"), Step.of("retrace"))
    [paper] = shaded(look, sheet(np.ones(360)))
    assert paper == pytest.approx(0.8, abs=0.005)


def test_grain_is_as_coarse_up_a_floor_as_across_it():
    inputs = forms.seen(forms.floor, 0.6, tilt=0.25)
    [paper] = shaded(only("paper", anchor="surface", catch=0.5, tooth_size=32), inputs)
    across, upward = (np.diff(paper[130:], axis=axis).std() for axis in (1, 0))
    assert 0.6 < upward / across < 1.7


@pytest.mark.parametrize(
    ("effect", "values"),
    [
        ("paper", {"catch": 0.5, "tooth_size": 16}),
        ("wash", {"own_colour": 0, "border": 0, "wash_size": 200}),
        ("dry_strokes", {"own_colour": 0, "border": 0, "width": 12}),
    ],
)
def test_grain_travels_with_its_surface(effect, values):
    wall = forms.seen(forms.wall, 0.5, size=280, turn=0, tilt=0)
    before, after = (
        wall | {name: wall[name][:, start : start + 256] for name in ("image", "depth", "rest")}
        for start in (0, 24)
    )

    def error(anchor):
        first, second = shaded(only(effect, anchor=anchor, **values), before, after)
        return np.abs(first[:, 24:] - second[:, :-24])[:, 16:-16].mean()

    assert error("surface") < error("screen") / 4


def test_dark_smoke_is_shaded_against_a_sky_that_is_left_as_paper():
    is_smoke = np.broadcast_to(abs(np.arange(360) - 180) < 60, SIZE)
    inputs = sheet(np.where(is_smoke, 0.1, 0.7)) | {"haze": is_smoke.astype(np.float32)}
    inputs["depth"][:] = 1e10
    blank = Step.of("outline", on_paper=True, find_in="tone", tone_step=1)
    paper = shaded(Look.of(blank, Step.of("dry_strokes", border=0)), inputs)[0]
    assert paper[:, :90].mean() > 0.99 and paper[:, 140:220].mean() < 0.7
