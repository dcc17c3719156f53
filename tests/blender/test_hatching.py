import numpy as np
import pytest
from pictures import colours, flat, only, paper, patches, shares, strongest_wave, stylised

RULED = {"wobble": 0, "taper": 0, "density": 23}


def test_layers_build_up_at_their_thresholds(scene):
    tones = [0.91, 0.89, 0.51, 0.49, 0.26, 0.24]
    found = shares(paper(scene, only("hatching", **RULED), patches(tones)), len(tones))
    assert found == pytest.approx(0.63 ** np.array([0, 1, 1, 2, 2, 3]), abs=0.02)


@pytest.mark.parametrize(
    ("layer", "direction"), [("diagonal", 135), ("opposite", 45), ("horizontal", 90)]
)
def test_each_layer_has_its_direction_and_density(scene, layer, direction):
    thresholds = {"diagonal": 0, "opposite": 0, "horizontal": 0, layer: 1}
    found = paper(scene, only("hatching", **RULED, **thresholds), flat(0.5, 480))
    assert strongest_wave(found) == pytest.approx((23, direction), abs=1)


def test_wobble_bends_lines_but_keeps_their_ink(scene):
    ruled, drawn = (
        paper(scene, only("hatching", **RULED | {"wobble": wobble}), flat(0.7)) for wobble in (0, 1)
    )
    assert (ruled == ruled[:, :1]).all()
    assert (drawn != drawn[:, :1]).mean() > 0.1
    assert drawn.mean() == pytest.approx(0.63, abs=0.02)


def test_washes_add_two_greys(scene):
    look = only("hatching", washes=True, wash_strength=0.4)
    found = colours(stylised(scene, look, patches([0.1, 0.4, 0.7])))
    assert found == {(grey,) * 3 for grey in (0, 153, 204, 255)}
