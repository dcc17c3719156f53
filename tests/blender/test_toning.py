"""Where marks take their tone from, and where they clear away."""

import numpy as np
import pytest
from pictures import only, strongest_wave

from rushing_place.effects import all_effects
from rushing_place.effects.marks import MarkEffect
from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.stylizer import Stylizer
from scripts.testbed.rendering import linear

MARKS = [name for name, effect in all_effects().items() if issubclass(effect, MarkEffect)]
SIZE = 360, 240


def quarters(**passes):
    """A grey picture of a wall whose right half is in shade, and whose lower half is black."""
    light, colour = np.ones((2, *SIZE, 3), np.float32)
    light[:, 120:], colour[180:] = 0.3, 0
    image = np.full((*SIZE, 4), (153, 153, 153, 255), np.uint8)
    depth = np.full(SIZE, 5, np.float32)
    return {"image": image, "depth": depth, "light": light, "surface_colour": colour} | passes


def ink(inputs, effect="halftone", **values):
    own = {"density": 47, "grain_strength": 0} if effect == "halftone" else {}
    return 1 - Stylizer(only(effect, **own | values))(inputs)[..., 0] / 255


def by_quarter(picture):
    return [picture[y : y + 140, x : x + 90].mean() for y in (20, 200) for x in (15, 135)]


@pytest.mark.parametrize(
    ("values", "shares"),
    [
        ({}, [0.4] * 4),
        ({"tone_from": "light"}, [0, 0.25, 0, 0.25]),
        ({"tone_from": "colour"}, [0, 0, 0.5, 0.5]),
        ({"tone_from": "blend"}, [0, 0.25, 0.5, 0.625]),
        ({"tone_from": "blend", "tone_step": 0.3}, [0, 0.3, 0.6, 0.6]),
        ({"tone_from": "blend", "solid_above": 0.55}, [0, 0.25, 0.5, 1]),
        ({"tone_from": "light", "solid_colours": 0.2}, [0, 0.25, 1, 1]),
        ({"keep_to": "shade"}, [0, 0.4, 0, 0.4]),
        ({"keep_to": "light"}, [0.4, 0, 0.4, 0]),
    ],
)
def test_the_share_of_ink(values, shares):
    assert by_quarter(ink(quarters(), deepening=0, **values)) == pytest.approx(shares, abs=0.03)


@pytest.mark.parametrize("effect", MARKS)
def test_every_mark_effect_can_print_its_shade_over_the_picture(effect):
    values = {"tone_from": "light", "shade_strength": 0.6, "overprint": True}
    picture = ink(quarters(), effect, **values)
    assert picture[:, :105] == pytest.approx(0.4, abs=1e-3)
    assert picture.min() == pytest.approx(0.4) and (picture[:, 135:] > 0.99).mean() > 0.2


def test_shade_deepens_as_the_light_falls():
    inputs = quarters()
    inputs["light"][180:, 120:] = 0.075
    _, first, _, deeper = by_quarter(ink(inputs, tone_from="light", deepening=0.1))
    assert deeper - first == pytest.approx(0.2, abs=0.03)


def test_marks_thin_behind_a_silhouette_and_not_on_it_or_on_a_slope():
    inputs = quarters()
    inputs["depth"][:] = 1 / np.linspace(0.2, 0.02, 360)[:, None]
    inputs["depth"][:, :60] = 1
    picture = ink(inputs, halo=1, halo_size=120)
    assert set(np.unique(picture)) == {0, 1}
    near, behind, away = (picture[60:300, x : x + 12].mean() for x in (46, 62, 160))
    assert behind < 0.2 and [near, away] == pytest.approx([0.4, 0.4], abs=0.03)


def test_a_gradation_is_not_rounded_to_steps_and_spares_the_subject():
    inputs = quarters(subject=(np.indices(SIZE)[0] < 180).astype(np.float32))
    inputs["light"][:, :120], inputs["light"][:, 120:] = 0.55 / 2, 0.55 / 8
    values = {"tone_from": "light", "deepening": 0, "tone_step": 0.25, "gradation": 0.05}
    assert by_quarter(ink(inputs, **values)) == pytest.approx([0.25, 0.25, 0.3, 0.4], abs=0.02)


def test_solid_shade_has_an_edge_that_marks_do_not_fray():
    inputs = quarters(subject=np.ones(SIZE, np.float32))
    inputs["light"][:] = 0.55 * 2 ** np.linspace(0.3, -0.3, 240)[:, None]
    values = {"tone_from": "light", "shade_strength": 1, "smooth": True}
    frayed, clean = (ink(inputs, solid_shade=each, **values) for each in (False, True))
    assert np.ptp(frayed.sum(axis=1)) > 3 and np.ptp(clean.sum(axis=1)) < 0.5
    assert clean[:, :115].max() == 0 and clean[:, 125:].min() == 1
    assert (ink(inputs, solid_shade=True) == ink(inputs)).all()


def test_a_halo_can_spare_black_things():
    inputs = quarters(subject=(np.indices(SIZE)[1] < 100).astype(np.float32))
    inputs["depth"][:, 100:] = 6
    values = {"tone_from": "blend", "solid_colours": 0.2, "halo": 1, "halo_size": 200}
    cleared, kept = (ink(inputs, keep_solids=each, **values)[:, 102:112] for each in (0, 1))
    assert cleared[200:].mean() < 0.05 and kept[200:].min() == 1 and kept[:160].mean() < 0.05


def test_a_clean_face_loses_a_sliver_of_shade_and_keeps_a_shadow():
    inputs = quarters(subject=np.ones(SIZE, np.float32))
    inputs["light"][80:82, 20:100] = 0.3
    values = {"tone_from": "light", "solid_shade": True}
    plain, clean = (ink(inputs, clean_face=each, **values)[:160] for each in (0, 1))
    assert plain[:, :110].sum() > 100 and clean[:, :110].sum() == 0 and clean[:, 125:].min() == 1


def test_a_clean_face_loses_a_lone_spot_of_shade_and_keeps_a_narrow_shaded_side():
    inputs = quarters(subject=np.ones(SIZE, np.float32))
    inputs["light"][80:86, 60:72] = inputs["light"][:, 16:22] = 0.3
    inputs["subject"][:, :16] = 0
    values = {"tone_from": "light", "solid_shade": True}
    plain, clean = (ink(inputs, clean_face=each, **values)[:160, :110] for each in (0, 1))
    assert plain[:, 40:].sum() > 50 and clean[:, 40:].sum() == 0 and clean[:, 17:21].mean() > 0.8


@pytest.mark.parametrize("effect", ["hatching", "stipple"])
def test_marks_without_exact_edges_are_the_same_on_a_plane(effect):
    rest = np.dstack([*np.indices(SIZE) / 64, np.ones(SIZE)]).astype(np.float32)
    exact, quick = (
        ink(quarters(rest=rest), effect, anchor="surface", exact_edges=each)
        for each in (True, False)
    )
    assert exact.mean() > 0.2 and np.array_equal(exact, quick)


def test_marks_thin_with_distance():
    inputs = quarters()
    inputs["depth"][:, 120:] = 20
    assert by_quarter(ink(inputs, thinning=1))[:2] == pytest.approx([0.4, 0.1], abs=0.02)
    inputs["subject"] = np.ones(SIZE, np.float32)
    assert by_quarter(ink(inputs, thinning=1))[:2] == pytest.approx([0.4, 0.4], abs=0.02)


@pytest.mark.parametrize(("grey", "share"), [(200, 0), (20, 0.58)])
def test_pale_fog_is_paper_and_dark_smoke_is_ink(grey, share):
    inputs = quarters(haze=np.ones(SIZE, np.float32))
    inputs["image"][..., :3] = grey
    assert by_quarter(ink(inputs, tone_from="blend")) == pytest.approx([share] * 4, abs=0.03)


def test_smoke_takes_ink_against_the_sky_but_fog_leaves_a_black_backdrop_as_paper():
    inputs = quarters(haze=np.ones(SIZE, np.float32))
    inputs["image"][..., :3], inputs["depth"][:], inputs["surface_colour"][:] = 20, 1e10, 0
    assert not ink(inputs, tone_from="blend").any()
    for beside in (np.s_[:, :30], np.s_[:, 210:]):
        inputs["haze"][beside], inputs["image"][beside] = 0, 255
    assert ink(inputs, tone_from="blend")[:, 90:150].mean() == pytest.approx(0.58, abs=0.05)


def test_the_subject_has_the_finest_marks_its_own_colours_and_less_shade_where_it_is_pale():
    subject = np.zeros(SIZE, np.float32)
    subject[:, 120:] = 1
    inputs = quarters(subject=subject)
    fine = {"finer_subject": 0.5, "density": 30, "angle": 0}
    waves = [strongest_wave(half)[0] for half in np.hsplit(ink(inputs, **fine), 2)]
    assert waves == pytest.approx([30, 45], rel=0.05)
    values = {"tone_from": "blend", "deepening": 0, "spare_subject": 0.6}
    assert by_quarter(ink(inputs, **values)) == pytest.approx([0, 0.1, 0.5, 0.625], abs=0.03)
    inputs["surface_colour"][180:] = 0.1
    _, _, on_set, on_subject = by_quarter(ink(inputs, tone_from="colour", plain_set=1))
    assert on_set == 0 and on_subject > 0.1


def test_what_is_only_just_lit_gets_half_shade():
    inputs = quarters()
    inputs["light"][180:, :120] = 0.6
    picture = ink(inputs, tone_from="light", deepening=0, shade_strength=0.4, half_shade=0.5)
    assert by_quarter(picture) == pytest.approx([0, 0.4, 0.2, 0.4], abs=0.03)


def test_half_shade_is_not_rounded_to_steps():
    inputs = quarters()
    inputs["light"][:] = np.linspace(0.8, 0.62, SIZE[1])[:, None]
    found = ink(inputs, tone_from="light", half_shade=0.6, tone_step=0.17, smooth=True)
    bands = found.reshape(SIZE[0], 6, -1).mean(axis=(0, 2))
    assert bands[0] < 0.02 and bands[-1] > 0.13 and np.diff(bands).max() < 0.06


def test_letters_on_the_set_are_filled_all_over_or_not_at_all():
    inputs = quarters()
    inputs["surface_colour"][:] = linear(0.75)
    inputs["surface_colour"][100:260, 100:106] = linear(0.22)
    assert not ink(inputs, tone_from="colour", colour_strength=0, solid_colours=0.17).any()
    assert ink(inputs, tone_from="colour", solid_colours=0.25)[102:258, 101:105].min() == 1


@pytest.mark.parametrize(
    ("sky", "share"), [((0.04, 0.06, 0.16), 0.6), ((0.1, 0.03, 0.11), 0.6), ((0.27, 0.36, 0.54), 0)]
)
def test_a_brightened_night_sky_outweighs_the_set_and_a_day_sky_is_paper(sky, share):
    inputs = quarters(depth=np.full(SIZE, 1e10, np.float32))
    inputs["surface_colour"][:] = sky
    values = {"colour_strength": 0.6, "plain_set": 1, "thinning": 0.65, "solid_colours": 0.17}
    assert ink(inputs, tone_from="blend", **values).mean() == pytest.approx(share, abs=0.05)


def test_a_colour_near_the_limit_is_either_solid_or_not():
    inputs = quarters(light=np.ones((*SIZE, 3), np.float32))
    inputs["surface_colour"][:180], inputs["surface_colour"][180:] = linear(
        np.array([0.204, 0.196])
    )
    over, _, under, _ = by_quarter(ink(inputs, tone_from="light", solid_colours=0.2))
    assert (over, under) == (0, 1)


def test_a_night_sky_is_inked_and_a_black_backdrop_is_not():
    inputs = quarters(depth=np.full(SIZE, 1e10, np.float32))
    inputs["surface_colour"][:180] = 0.005, 0.01, 0.05
    night, _, backdrop, _ = by_quarter(ink(inputs, tone_from="blend"))
    assert night > 0.35 and backdrop == 0


def test_marks_clear_from_behind_the_subject_and_not_from_the_ground_beside_it():
    subject = np.zeros(SIZE, np.float32)
    subject[:, :100] = 1
    inputs = quarters(subject=subject)
    inputs["depth"][:180, 100:] = 6
    picture = ink(inputs, halo=1, halo_size=200)[:, 100:116]
    assert picture[20:130].mean() < 0.03 and picture[250:].mean() == pytest.approx(0.4, abs=0.05)


@pytest.mark.parametrize(("receding", "share"), [(0, 0), (1.5, 0.4)], ids=["wall", "floor"])
def test_a_floor_just_behind_the_subject_keeps_its_marks(receding, share):
    rows, columns = np.indices(SIZE)
    inputs = quarters(subject=(columns < 100).astype(np.float32))
    behind = 5.9 / (1 + receding * (rows - 180) / 360)
    inputs["depth"] = np.where(columns < 100, 5, behind).astype(np.float32)
    picture = ink(inputs, halo=1, halo_size=200)[172:200, 102:116]
    assert picture.mean() == pytest.approx(share, abs=0.06)


def test_dark_things_in_the_sky_are_one_light_tone_whatever_their_colours():
    inputs = quarters(depth=np.full(SIZE, 1e10, np.float32))
    inputs["surface_colour"][:180] = 0.5, 0.6, 0.9
    inputs["surface_colour"][180:, :120] = 0.005, 0.01, 0.05
    values = {"tone_from": "blend", "solid_colours": 0.17, "scenery": 0.2}
    assert by_quarter(ink(inputs, **values)) == pytest.approx([0, 0, 0.2, 0.2], abs=0.03)
    inputs["surface_colour"][:] = 0.05
    assert not ink(inputs, **values).any()


@pytest.mark.parametrize("stops", [-3, -5, -7])
def test_a_blue_sky_stays_inked_as_it_fades(stops):
    inputs = quarters(depth=np.full(SIZE, 1e10, np.float32))
    inputs["surface_colour"][:] = np.array([0.27, 0.36, 0.54]) * 2**stops
    assert ink(inputs, tone_from="blend").mean() > 0.3


def test_a_night_sky_stays_dark_beside_moonlit_clouds():
    inputs = quarters(depth=np.full(SIZE, 1e10, np.float32))
    inputs["surface_colour"][:] = 0.005, 0.01, 0.05
    values = {"tone_from": "blend", "scenery": 0.2}
    clear = ink(inputs, **values)[200:].mean()
    inputs["surface_colour"][:150] = 0.5
    assert ink(inputs, **values)[200:].mean() == clear > 0.35


@pytest.mark.parametrize("tone_from", ["light", "colour", "blend"])
def test_marks_thicken_to_solid_as_the_render_goes_black_but_not_as_it_empties(tone_from):
    def share(brightness, depth):
        inputs = quarters(brightness=np.full(SIZE, brightness, np.float32))
        inputs["depth"][:], inputs["surface_colour"][:], inputs["light"][:] = depth, 1, 1
        return ink(inputs, tone_from=tone_from, halo=1, thinning=1).mean()

    assert [share(each, 5) for each in (0.2, 0.06, 0.03)] == pytest.approx([0, 0.5, 1], abs=0.03)
    assert share(0, 1e10) == 0


@pytest.mark.parametrize(("columns", "brightness"), [(12, 0.04), (48, 0.1)])
def test_a_dark_figure_against_a_black_backdrop_is_no_fade(columns, brightness):
    on_figure = np.indices(SIZE)[1] < columns
    inputs = quarters(brightness=(on_figure * brightness).astype(np.float32))
    inputs["depth"][~on_figure], inputs["surface_colour"][:] = 1e10, 0
    assert not ink(inputs, tone_from="blend")[:, 80:].any()


@pytest.mark.parametrize(("brightness", "has_lines"), [(0.2, True), (0.01, False)])
def test_light_lines_on_solid_ink_go_once_the_render_is_black(brightness, has_lines):
    inputs = quarters(brightness=np.full(SIZE, brightness, np.float32))
    inputs["image"][..., :3], inputs["depth"][100:200, 80:160] = 0, 2
    assert (ink(inputs, "outline", split_by_marks=True, width=6) < 1).any() == has_lines


@pytest.mark.parametrize(
    ("look", "least_ink"),
    [("pen-and-ink", 0.8), ("manga", 0.8), ("charcoal", 0.3), ("pencil", 0.2)],
)
def test_a_black_sky_that_is_the_night_is_inked_round_its_stars(look, least_ink):
    inputs = quarters(depth=np.full(SIZE, 1e10, np.float32))
    is_star = (np.indices(SIZE) % 40 < 4).all(axis=0)[..., None]
    inputs["surface_colour"][:], inputs["image"][..., :3] = is_star, is_star * 255
    stylize = Stylizer(load_look(look).with_settings(["levels.night_sky=1"]))
    paper = stylize(inputs)[80:280, 80:200, 0] / 255
    assert 1 - paper.mean() > least_ink and paper[1::40, 1::40].mean() > 0.8
