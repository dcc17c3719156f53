import numpy as np
import pytest

from rushing_place.effects.look import Look, Step
from rushing_place.scene.compositing.stylizer import Stylizer
from scripts.testbed.colour_difference import ciede2000
from scripts.testbed.proofs import (
    CHART,
    beat,
    chart_errors,
    colours_of,
    is_printable,
    printed,
    screen_of,
)
from scripts.testbed.traced import traced_frame

CLEAN = {"uneven_ink": 0, "roughness": 0, "misregistration": 0}
COLOURS = colours_of(CHART.split())
BLUE, PINK, YELLOW = "#0060c0", "#ff50b0", "#fff000"


def clean(**values):
    return Step.of("print", **CLEAN | values)


def tint(colour, size=240):
    return np.full((size, size, 3), colour)


def test_the_measure_gives_its_authors_own_figures():
    first = np.array([(50, 2.6772, -79.7751), (50, 2.5, 0), (22.7233, 20.0904, -46.694)])
    second = np.array([(50, 0, -82.7485), (73, 25, -18), (23.0331, 14.973, -42.5619)])
    assert ciede2000(first, second) == pytest.approx([2.0425, 27.1492, 2.0373], abs=1e-3)


def test_a_cmyk_chart_is_true_from_afar():
    assert is_printable(Step.of("print"), COLOURS).all()
    errors = chart_errors(Step.of("print"), COLOURS)
    assert errors.mean() < 2 and errors.max() < 5


def test_the_order_of_the_inks_does_not_matter():
    swapped = clean(ink_1="#231f20", ink_4="#00aeef", angle_1=45, angle_4=15)
    assert chart_errors(swapped, COLOURS).mean() < 2


@pytest.mark.parametrize(
    "codes",
    [["#ff2020", "#000000"], [BLUE, PINK, YELLOW], ["#00a95c", "#ff6c2f", "#302080"]],
    ids=len,
)
def test_whatever_some_inks_can_mix_is_found(codes):
    inks = colours_of(codes)
    shares = np.random.default_rng(0).random((32, 32, len(inks), 1))
    mixed, darkest = (1 - shares * (1 - inks)).prod(axis=2), inks.prod(axis=0)
    step = clean(inks=len(inks), flatten=1, **{f"ink_{n}": ink for n, ink in enumerate(codes, 1)})
    assert abs(printed(step, (mixed - darkest) / (1 - darkest)) - mixed).mean() < 2 / 255


def test_the_plates_make_rosettes_and_no_moire():
    assert beat(clean()) < 0.25
    assert beat(clean(angle_2=50)) > 2


@pytest.mark.parametrize(("angle", "fineness"), [(15, 1), (75, 1.5)])
def test_a_plate_has_its_own_angle_and_ruling(angle, fineness):
    step = clean(density=40, angle_2=angle, fineness_2=fineness)
    magenta = printed(step, tint((colours_of(["ec008c"])[0] + 1) / 2, 480))[..., 1]
    assert screen_of(magenta) == pytest.approx((angle, 40 * fineness), abs=1.5)


def test_inks_overprint_and_leave_no_other_colour():
    step = clean(inks=2, ink_1=BLUE, ink_2=YELLOW, paper="#f0e8e0", density=20, smooth=False)
    blue, yellow, paper = colours_of([BLUE, YELLOW, "f0e8e0"])
    found = np.unique(printed(step, tint((0.5, 0.6, 0.3))).reshape(-1, 3).round(4), axis=0)
    wanted = np.unique([paper, paper * blue, paper * yellow, paper * blue * yellow], axis=0)
    assert found == pytest.approx(wanted, abs=1e-3)


def test_one_pale_ink_keeps_every_tone():
    for grey in (0, 0.2, 0.7, 1):
        green = printed(clean(inks=1, ink_1=PINK, density=24), tint(grey))[..., 1]
        assert (1 - green.mean()) / (1 - 0x50 / 255) == pytest.approx(1 - grey, abs=0.01)


def test_every_screen_keeps_its_tone_and_grains_overlap_by_chance():
    step = clean(screen_1="grain", screen_2="grain", screen_3="flat", screen_4="lines")
    assert chart_errors(step, COLOURS).mean() < 2


def test_dot_gain_darkens_tints_and_uneven_ink_thins_solids():
    def paper_left(grey, **values):
        return printed(clean(inks=1, ink_1="#000000", density=24, **values), tint(grey))

    assert paper_left(0.5, dot_gain=0.15).mean() == pytest.approx(0.35, abs=0.01)
    assert paper_left(1, dot_gain=0.15, uneven_ink=1, roughness=1).min() > 0.999
    assert paper_left(0).max() < 0.01 < paper_left(0, uneven_ink=0.5).std()


def slip_at(depth, subject=0.0, focus=0.0):
    """In pixels, how far the cyan plate's edge is from its place."""
    picture = tint(1.0, 540).astype(np.float32)
    picture[:, 270:] = colours_of(["00aeef"])
    look = Look.of(Step.of("levels", subject_distance=4), clean(defocus=20, flatten=1, focus=focus))
    passes = {"depth": depth, "subject": subject}
    inputs = {name: np.full((540, 540), value, np.float32) for name, value in passes.items()}
    return abs(Stylizer(look)(inputs | {"image": picture})[100, :, 0].sum() - 270)


def test_plates_slip_with_distance_from_the_focus():
    assert slip_at(4) < 0.1 and slip_at(8, subject=1) < 0.1 and slip_at(8, focus=8) < 0.1
    assert 8 < (at_horizon := slip_at(1e10)) <= 10
    assert [slip_at(8), slip_at(8 / 3)] == pytest.approx([at_horizon / 2] * 2, abs=0.2)


def test_the_layers_stack_up_to_the_picture():
    inputs = traced_frame(160, 90)
    inputs["image"] = inputs["image"][..., :3].astype(np.float32) / 255
    values = {"paper": "#f0e8d0", "density": 12, "uneven_ink": 0.6, "misregistration": 20}
    look = Look.of(Step.of("print", inks=3, ink_1=BLUE, ink_2=PINK, **values))
    stacked = colours_of(["f0e8d0"])[0]
    for number, ink in enumerate(colours_of([BLUE, PINK, "fff200"]), 1):
        alpha = Stylizer(look.showing(1, f"plate_{number}"))(inputs)
        assert alpha.max() > 0.8 and alpha.min() == 0
        stacked = stacked * (1 - alpha + ink * alpha)
    assert abs(stacked - Stylizer(look)(inputs)).max() < 0.1 / 255
