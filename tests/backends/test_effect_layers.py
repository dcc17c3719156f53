"""An effect's further outputs. test_agreement.py holds the other back ends to these."""

import numpy as np
import pytest

from rushing_place.backends.cpu import Stylizer
from rushing_place.effects.look import Look, Step
from rushing_place.errors import UserError
from scripts.testbed.traced import traced_frame

INPUTS = traced_frame(160, 90)
LOOK = Look.of(
    Step.of("halftone", anchor="screen", density=12, ink="#0000ff", masked=True),
    Step.of("outline", width=24, match_inks=False, ink="#ff0000", paper="#ff0000"),
)


def covered(look, index, layer):
    return Stylizer(look.showing(index, layer))(INPUTS)[..., 0] > 127


def test_layers_are_where_the_picture_has_their_ink():
    picture = Stylizer(LOOK)(INPUTS)[..., :3]
    lines, marks = covered(LOOK, 2, "lines"), covered(LOOK, 1, "marks")
    assert lines.sum() > 100 < marks.sum()
    assert np.array_equal(lines, (picture == (255, 0, 0)).all(axis=2))
    assert np.array_equal(marks & ~lines, (picture == (0, 0, 255)).all(axis=2))


def test_an_effect_that_is_off_covers_nothing():
    assert not covered(LOOK.with_settings(["outline.enabled=false"]), 2, "lines").any()


def test_a_layer_that_an_effect_lacks_is_refused():
    with pytest.raises(UserError, match="lines"):
        LOOK.showing(2, "marks")
