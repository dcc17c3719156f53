"""Paper: its tint and relief, pigment on its tooth, and the user's own scan."""

import numpy as np
import pytest
from pictures import only

from rushing_place.effects.paper_sheets import sheet_from
from rushing_place.errors import UserError
from rushing_place.scene.compositing.stylizer import Stylizer
from scripts.testbed.rendering import save_picture

BARE = {"tint": "#ffffff", "relief": 0, "granulation": 0, "catch": 0}


def on_paper(tone, size=(256, 256), **values):
    image = np.full((*size, 4), tone, np.uint8) | np.uint8((0, 0, 0, 255))
    return Stylizer(only("paper", **BARE | values))({"image": image})[..., :3].astype(float)


def likeness(first, second):
    return np.corrcoef(first.ravel(), second.ravel())[0, 1]


def ribbed_scan(side=256, ribs=16):
    """Upright ribs, under a lamp that is much brighter on the right."""
    columns = np.indices((side, side))[1] / side
    grey = 0.5 + columns * 0.3 + np.sin(columns * ribs * 2 * np.pi) * 0.03
    return np.dstack([grey, grey, grey, np.ones_like(grey)])


def test_the_tint_multiplies_the_picture():
    assert (on_paper(128, tint="#ff8040") == (128, 64, 32)).all()


def test_relief_shows_on_bare_paper_and_on_ink():
    bare, inked = (on_paper(tone, tint="#e0e0e0", relief=1)[..., 0] for tone in (255, 30))
    assert bare.mean() == pytest.approx(224, abs=1) and bare.std() > inked.std() > 2
    assert likeness(bare, inked) > 0.95


def test_graphite_keeps_to_the_peaks_and_paint_to_the_hollows_of_one_tooth():
    dry, wet = on_paper(160, catch=0.5), on_paper(160, granulation=1)
    assert likeness(dry, wet) < -0.9 and wet.std() > 10
    assert [dry.mean(), wet.mean()] == pytest.approx([160, 160], abs=2)
    assert (on_paper(255, catch=1, granulation=1) == 255).all()


def test_a_scan_gives_the_tooth_without_its_lighting(tmp_path):
    save_picture(ribbed_scan() * 255, path := tmp_path / "laid.png")
    grey = on_paper(160, catch=0.5, scan=str(path))[..., 0]
    assert grey.std(axis=1).mean() > grey.std(axis=0).mean() * 5
    assert grey[:, :128].mean() == pytest.approx(grey[:, 128:].mean(), abs=6)


def test_a_scan_repeats_with_no_seam_and_is_prepared_only_once():
    sheet = sheet_from(ribbed_scan(ribs=7.3))
    steps = np.abs(sheet - np.roll(sheet, 1, axis=1)).mean(axis=(0, 2))
    assert steps[0] < steps[1:].max()
    assert (sheet_from(np.dstack([sheet, np.ones(sheet.shape[:2])])) == sheet).all()


@pytest.mark.parametrize(
    ("scan", "cause"), [(np.ones((64, 64, 4)), "one flat colour"), (ribbed_scan(16), "32 pixels")]
)
def test_a_useless_scan_is_refused_with_its_cause(scan, cause):
    with pytest.raises(UserError, match=cause):
        sheet_from(scan)
