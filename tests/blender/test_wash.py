"""Watercolour: each thing that water and a brush do, with the others turned off."""

import numpy as np
import pytest
from pictures import only

from rushing_place.effects.look import Look, Step
from rushing_place.scene.compositing.stylizer import Stylizer
from scripts.testbed.slide import local_mean

SIZE = 540, 240
CALM = dict.fromkeys(("variation", "dried_edges", "bleeding", "blooms", "looseness", "gaps"), 0)
CALM |= dict.fromkeys(("dry_brush", "highlights", "border", "own_colour", "simplify", "halo"), 0)
RED, BLUE, PALE = (220, 110, 100), (100, 130, 220), (205, 215, 230)


def halves(left, right, **passes):
    image = np.full((*SIZE, 4), (*left, 255), np.uint8)
    image[:, 120:, :3] = right
    return {"image": image, "depth": np.full(SIZE, 50, np.float32), **passes}


def washed(inputs, **values):
    return Stylizer(only("wash", **CALM | values))(inputs)[..., :3].astype(float)


def is_bare(picture):
    return picture.min(axis=-1) > 250


def test_paint_is_transparent_and_keeps_its_hue():
    thin, thick = (washed(halves(RED, (255, 255, 255)), pigment=each) for each in (0.5, 2))
    assert is_bare(thick[:, 150:]).all()
    assert (thin[270, 40] > thick[270, 40] + 10).all() and thin[270, 40].argmax() == 0


def test_strength_and_hue_vary_within_a_wash():
    even, varied = (washed(halves(BLUE, BLUE), variation=each) for each in (0, 0.5))
    assert varied.mean(axis=-1).std() > even.mean(axis=-1).std() + 8
    assert np.ptp(varied[..., 1] - varied[..., 0]) > np.ptp(even[..., 1] - even[..., 0]) + 10


def test_pigment_gathers_just_inside_an_edge():
    plain, dried = (washed(halves(RED, (255, 255, 255)), dried_edges=each) for each in (0, 0.5))
    darker = (plain - dried).mean(axis=(0, 2))
    assert darker[118:120].max() > 10 and darker[:112].max() < 1 and darker[123:].max() < 1


def test_wet_colours_run_together_except_on_the_subject():
    def step(**passes):
        picture = washed(halves(RED, BLUE, **passes), bleeding=1)
        return np.abs(picture[:, 123] - picture[:, 117]).mean()

    assert step() < step(subject=np.ones(SIZE, np.float32)) / 2


def test_a_bloom_is_pale_with_a_dark_front():
    plain, bloomed = (washed(halves(BLUE, BLUE), blooms=each)[..., 0] for each in (0, 1))
    inside, front = bloomed > plain + 10, bloomed < plain - 15
    assert inside.mean() > 0.05 and front.any()
    assert (local_mean(inside, 21)[front] > 0).mean() > 0.8


def test_washes_leave_gaps_and_overlap_only_where_they_meet():
    met, missed = (washed(halves(RED, BLUE), looseness=4, gaps=each) for each in (0, 1))
    for found in (is_bare(missed), (met - missed).mean(axis=-1) > 15):
        assert 0.05 < found[:, 110:130].any(axis=1).mean() < 0.6
        assert not found[:, :110].any() and not found[:, 130:].any()


def test_pale_colours_are_left_as_paper_before_dark_ones():
    bare = is_bare(washed(halves(PALE, BLUE), highlights=0.65))
    assert bare[:, :100].mean() > max(bare[:, 140:].mean() * 5, 0.2)


def test_a_dry_brush_paints_the_peaks_of_the_papers_own_tooth():
    inputs = halves(PALE, PALE)
    wet, dry = (is_bare(washed(inputs, highlights=0.6, dry_brush=each)) for each in (0, 1))
    rubbing = Look.of(Step.of("paper", catch=0.5, granulation=0, relief=0))
    rubbed = Stylizer(rubbing)(inputs)[..., 0]
    is_peak = rubbed < rubbed.mean()
    assert is_peak[wet & ~dry].mean() > 0.9 > 0.1 > is_peak[dry & ~wet].mean()


def test_shade_is_a_glaze_of_its_tint_over_the_surfaces_own_colour():
    light = np.ones((*SIZE, 3), np.float32)
    light[:, 120:] = 0.35
    inputs = halves(RED, RED, light=light, surface_colour=np.full((*SIZE, 3), 0.7, np.float32))
    lit, shade = washed(inputs, own_colour=1, shade_tint="#6060ff")[270, [40, 200]]
    assert np.ptp(lit) < 2 and shade[0] < lit[0] - 40 and shade[2] > shade[0] + 30


@pytest.mark.parametrize("shape", [(270, 480), (480, 270)])
def test_the_border_is_ragged_and_leaves_the_middle(shape):
    image = np.full((*shape, 4), (*BLUE, 255), np.uint8)
    bare = is_bare(washed({"image": image}, border=200))
    assert np.concatenate([bare[0], bare[-1], bare[:, 0], bare[:, -1]]).mean() > 0.7
    assert bare[:60, 60:-60].sum(axis=0).std() > 1 and not bare[90:-90, 90:-90].any()


@pytest.mark.parametrize("effect", ["wash", "dry_strokes"])
def test_own_colour_can_be_keyed_up_from_nothing_without_a_jump(effect):
    inputs = halves(RED, PALE, light=np.full((*SIZE, 3), 0.1, np.float32))
    none, trace, much = (
        Stylizer(only(effect, own_colour=each))(inputs).astype(float) for each in (0, 0.002, 0.5)
    )
    assert np.abs(trace - none).mean() < 0.5 and np.abs(much - none).mean() > 5


def test_the_subjects_features_are_firm_and_have_no_gaps():
    inputs = halves(RED, BLUE, subject=np.ones(SIZE, np.float32))
    inputs["image"][300, 20:60, :3] = 170, 70, 60
    loose, firm = (washed(inputs, looseness=8, gaps=1, features=each) for each in (0, 1))
    assert is_bare(loose).any() and not is_bare(firm).any()
    faint, dark = (washed(inputs, simplify=0.8, features=each)[300, 40, 0] for each in (0, 1))
    assert dark < faint - 15


def test_a_quicker_grain_breaks_up_a_dry_brush_as_much_as_the_tooth():
    def edges(**values):
        bare = is_bare(washed(halves(BLUE, BLUE), border=200, **values))
        return (bare[1:] != bare[:-1]).sum()

    true, quick = (edges(dry_brush=1, true_tooth=each) for each in (True, False))
    assert quick > edges() * 1.3 and quick == pytest.approx(true, rel=0.4)


def test_a_mesh_outline_stays_whole_and_leaves_no_dark_paint_beside_it():
    inputs = halves(PALE, PALE, hull=np.zeros(SIZE, np.float32))
    inputs["image"][:, 119:122, :3], inputs["hull"][:, 119:122] = 0, 1
    tones = washed(inputs, looseness=6, gaps=1).mean(axis=-1)
    assert tones[:, 119:122].max() < 60 and np.delete(tones, [119, 120, 121], 1).min() > 190
