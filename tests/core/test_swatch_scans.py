"""Scans work as they come."""

import numpy as np
import pytest

from rushing_place.effects.swatch_atlas import atlas_from
from rushing_place.effects.swatch_scans import swatches_in
from rushing_place.errors import UserError
from scripts.testbed.strips import SIDE, ruled, scanned

SHARES = [0.12, 0.25, 0.42, 0.6, 0.8]


def shares_in(picture):
    return sorted(each.mean() for each in swatches_in(picture))


@pytest.mark.parametrize("gap", [0, 14, 60])
@pytest.mark.parametrize(("upright", "order"), [(False, 1), (False, -1), (True, 1)])
def test_each_swatch_is_found_on_tinted_and_unevenly_lit_paper(gap, upright, order):
    picture = scanned([ruled(share) for share in SHARES[::order]], gap, upright=upright)
    assert shares_in(picture) == pytest.approx(SHARES, abs=0.03)


def test_marks_keep_their_direction_in_an_upright_strip():
    for each in swatches_in(scanned([ruled(0.3), ruled(0.6)], upright=True)):
        up, across = np.gradient(each)
        assert (up * across).sum() / (up * up).sum() == pytest.approx(-0.5, abs=0.06)


def test_a_drawing_on_a_clear_layer_with_no_margins():
    ink = np.hstack([ruled(share) for share in (0, 0.2, 0.5, 1)])
    assert shares_in(np.dstack([ink * 0] * 3 + [ink])) == pytest.approx([0.2, 0.5, 0.96], abs=0.04)


def test_sparse_upright_strokes_are_one_swatch():
    picture = scanned(
        [ruled(share, period).T for share, period in ((0.1, 25), (0.3, 12), (0.6, 8))]
    )
    assert shares_in(picture) == pytest.approx([0.1, 0.3, 0.6], abs=0.04)


def test_an_atlas_is_not_prepared_twice():
    atlas = atlas_from(scanned([ruled(0.3), ruled(0.6)]))
    assert np.array_equal(atlas_from(np.dstack([atlas, atlas[..., 0] * 0 + 1])), atlas)


@pytest.mark.parametrize(
    ("picture", "fault"),
    [
        (scanned([np.zeros((SIDE, SIDE))] * 3), "no dark marks"),
        (np.ones((2, 2, 4)), "no dark marks"),
        (scanned([ruled(0.3), ruled(0.6)])[::10, ::10], "less than 24 pixels"),
    ],
)
def test_a_picture_with_no_swatches_is_refused(picture, fault):
    with pytest.raises(UserError, match=fault):
        atlas_from(picture)
