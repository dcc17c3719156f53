"""What the inker makes of a surface's own colour: its edges, its blacks and the marks of a face."""

import numpy as np
import pytest
from inked_cards import HEIGHT, WHOLE, cards, ink_of, pen
from pictures import only

from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.stylizer import Stylizer


@pytest.mark.parametrize(("subject", "inked"), [(1, [40, 41]), (0, [39, 40, 41, 42])])
def test_narrow_dark_colours_are_inked_solid_and_soft_ones_not_at_all(subject, inked):
    colour = np.full((HEIGHT, 200, 3), 0.8, np.float32)
    colour[:, 40:42] = 0.02
    colour[:, 100:] = np.linspace(0.8, 0.05, 100)[:, None]
    inputs = cards((WHOLE, (0, 200), 5), surface_colour=colour)
    inputs["subject"] = np.full((HEIGHT, 200), subject, np.float32)
    row = ink_of(Stylizer(pen(colours=1))(inputs))[50]
    assert np.flatnonzero(row[:190] > 0.5).tolist() == inked


@pytest.mark.parametrize("height", [720, 1080, 2160])
def test_an_edge_of_colour_gets_one_even_line_however_faint_or_blurred(height):
    rows, columns = np.indices((height, 480))
    colour, scale = np.full((height, 480), 0.8), height / 1080
    for at, step, blur in ((80, -0.5, 0.7), (200, 0.2, 0.7), (320, 0.3, 3 * scale)):
        colour += step * (np.tanh((columns - at - rows * 0.02) / blur) * 0.5 + 0.5)
    inputs = {"image": np.full((height, 480, 4), 255, np.uint8)}
    inputs["surface_colour"] = np.dstack([colour * colour] * 3).astype(np.float32)
    inputs["depth"] = np.full((height, 480), 5, np.float32)
    look = only("outline", width=2.4, colours=1, smooth=True, on_paper=True, split=0)
    ink = ink_of(Stylizer(look)(inputs))[20:-20]
    for at in (80, 200, 320):
        is_near = abs(columns - at - rows * 0.02)[20:-20] < 4 * scale
        widths = (ink * is_near).sum(axis=1) / scale
        assert widths.mean() == pytest.approx(2.2, rel=0.3) and widths.std() < widths.mean() * 0.1
        ink *= ~is_near
    assert ink.max() < 0.1


def test_an_edge_of_colour_keeps_its_weight_in_a_draft():
    def weight(height):
        colour = np.full((height, 120, 3), 0.6, np.float32)
        colour[:, 60:] = 0.04
        inputs = {"image": np.full((height, 120, 4), 255, np.uint8), "surface_colour": colour}
        look = only("outline", width=2.7, colours=0.8, smooth=True, on_paper=True, split=0)
        ink = ink_of(Stylizer(look)(inputs | {"depth": colour[..., 0] * 0 + 5}))
        return ink[height // 2].sum() * 1080 / height

    assert weight(360) > weight(1080) * 0.85 > 1


def test_a_busy_texture_is_inked_more_lightly_than_a_lone_stripe():
    colour = np.full((720, 200, 3), 0.8, np.float32)
    for column in (30, *range(100, 190, 8)):
        colour[:, column : column + 2] = 0.02
    image, depth = np.full((720, 200, 4), 255, np.uint8), np.full((720, 200), 5, np.float32)
    look = only("outline", colours=1, crowding=0.6, smooth=True, on_paper=True, split=0)
    row = ink_of(Stylizer(look)({"image": image, "depth": depth, "surface_colour": colour}))[360]
    assert row[:60].max() > 0.95 and 0.25 < row[130:160].max() < 0.6


def test_the_subjects_blacks_are_filled_but_for_the_lines_within_them():
    colour = np.full((HEIGHT, 200, 3), 0.8, np.float32)
    colour[:, 20:80] = colour[:, 140:180] = 0.01
    colour[:, 90:110] = 0, 0, 0.3
    inputs = cards((WHOLE, (0, 50), 5), (WHOLE, (50, 200), 6), surface_colour=colour)
    inputs["subject"] = np.tile(np.arange(200) < 120, (HEIGHT, 1)).astype(np.float32)
    row = ink_of(Stylizer(pen(colours=1, blacks=0.2))(inputs))[50]
    assert row[21:48].min() == 1 == row[52:79].min() and row[49:51].max() < 0.05
    assert row[100] == 0 == row[160]
    inputs["haze"] = np.ones((HEIGHT, 200), np.float32)
    assert not ink_of(Stylizer(pen(colours=1, blacks=0.2))(inputs)).any()


def test_the_sets_blacks_are_filled_if_asked_with_no_grey_and_never_the_sky():
    colour = np.full((HEIGHT, 200, 3), 0.01, np.float32)
    colour[:, :150] = np.linspace(0.15, 0.25, 150)[:, None] ** 2
    inputs = cards((WHOLE, (0, 150), 5), surface_colour=colour)
    row = ink_of(Stylizer(pen(colours=1, blacks=0.2, set_blacks=1))(inputs))[50]
    assert row[:71].min() == 1 and not row[76:145].any() and not row[155:].any()


@pytest.mark.parametrize("preset", ["manga", "woodcut", "pen-and-ink"])
def test_a_black_subject_stays_black_over_solid_marks_and_keeps_its_lines(preset):
    colour = np.full((HEIGHT, 200, 3), 0.8, np.float32)
    colour[:, 40:160] = 0.01
    inputs = cards((WHOLE, (0, 100), 5), (WHOLE, (100, 200), 6), surface_colour=colour)
    inputs["subject"] = (colour[..., 0] < 0.1).astype(np.float32)
    look = load_look(preset).with_settings(["outline.width=20"])
    row = Stylizer(look)(inputs)[50, :, 0]
    assert row[45:92].max() < 50 and row[108:155].max() < 50 and row[96:104].max() > 200


@pytest.mark.parametrize(("ground", "is_filled"), [(0.7, True), (0.1, False)])
def test_a_dark_lash_is_filled_on_a_pale_face_only(ground, is_filled):
    colour = np.full((1080, 160, 3), ground, np.float32)
    colour[:, 72:88] = 0.09, 0.04, 0.03
    inputs = {"image": np.full((1080, 160, 4), 255, np.uint8), "surface_colour": colour}
    inputs |= {"depth": colour[..., 0] * 0 + 5, "subject": colour[..., 0] * 0 + 1}
    look = only("outline", smooth=True, split=0, colours=1, blacks=0.185)
    assert ink_of(Stylizer(look)(inputs))[500, 80] == is_filled


def curved_normals(width, radians_per_height):
    turn = (np.indices((1080, width))[1] - width / 2) * radians_per_height / 1080
    return np.dstack([np.sin(turn), -np.cos(turn), turn * 0]).astype(np.float32)


@pytest.mark.parametrize(
    ("ground", "bend", "is_face"),
    [
        ((0.85, 0.65, 0.5), 12, True),
        ((0.16, 0.07, 0.035), 12, True),
        ((0.16, 0.07, 0.035), 0, False),
        ((0.5, 0.65, 0.85), 12, False),
    ],
)
def test_an_eye_keeps_its_pupil_on_a_face_that_is_not_the_subject(ground, bend, is_face):
    rows, columns = np.indices((1080, 200))
    radius = np.hypot(rows - 500, columns - 100)
    colour = np.select([radius[..., None] < 2.5, radius[..., None] < 6], [0.15, 0.9], ground)
    inputs = {"image": np.full((1080, 200, 4), 255, np.uint8)}
    inputs["surface_colour"] = colour.astype(np.float32)
    inputs["depth"] = np.where(radius < 6, 5.05, 5).astype(np.float32)
    inputs["normal"] = curved_normals(200, bend)
    look = load_look("lines").with_settings(["outline.blacks=0"])
    assert (ink_of(Stylizer(look)(inputs))[500, 100] > 0.8) == is_face


@pytest.mark.parametrize(
    ("preset", "subject", "bend"), [("lines", 0, 3), ("woodcut", 1, 3), ("lines", 0, 0)]
)
def test_a_broad_lash_is_solid_in_close_up_and_its_like_on_a_cream_wall_is_not(
    preset, subject, bend
):
    colour = np.full((1080, 400, 3), (0.85, 0.65, 0.5), np.float32)
    colour[490:510, 150:250] = 0.09, 0.04, 0.03
    inputs = {"image": np.full((1080, 400, 4), 255, np.uint8), "surface_colour": colour}
    inputs |= {"depth": colour[..., 0] * 0 + 5, "subject": colour[..., 0] * 0 + subject}
    inputs["normal"] = curved_normals(400, bend)
    lash = Stylizer(load_look(preset))(inputs)[495:505, 160:240, 0]
    assert lash.max() < 60 if bend else lash.min() > 200


def test_in_the_sky_a_skyline_is_traced_and_foliage_is_not():
    def inked(colour, depth=1e10):
        inputs = {"image": np.full((540, 480, 4), 255, np.uint8)}
        inputs["surface_colour"] = np.dstack([colour] * 3).astype(np.float32)
        inputs["depth"] = np.full(colour.shape, depth, np.float32)
        look = only("outline", width=2.7, colours=1, smooth=True, on_paper=True, split=0)
        return ink_of(Stylizer(look)(inputs)).sum()

    skyline = np.where(np.indices((540, 480))[0] < 300, 0.8, 0.02)
    leaves = np.random.default_rng(1).choice([0.02, 0.1, 0.8], (45, 40)).repeat(12, 0).repeat(12, 1)
    assert inked(skyline) == pytest.approx(inked(skyline, depth=5), rel=0.02)
    assert inked(leaves) == 0 < inked(leaves, depth=5)
