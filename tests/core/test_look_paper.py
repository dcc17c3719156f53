"""The paper that shows in files with no alpha."""

import pytest

from rushing_place.effects.look import Look, Step
from rushing_place.effects.look_paper import paper_of

CLEAR = Step.of("halftone", paper="#ff8000", clear_paper=True)
OTHER = {"paper": "#0000ff"}


@pytest.mark.parametrize(
    "above",
    [
        Step.of("outline", match_inks=False, **OTHER),
        Step.of("outline", on_paper=True, clear_paper=True, **OTHER),
        Step.of("hatching", overprint=True, clear_paper=True, **OTHER),
        Step.of("hatching", enabled=False, clear_paper=True, **OTHER),
        Step.of("hatching", masked=True, **OTHER),
    ],
)
def test_it_is_the_paper_that_was_left_clear(above):
    assert paper_of(Look.of(CLEAR, above)) == (255, 128, 0)


def test_a_sheet_tints_it():
    assert paper_of(Look.of(CLEAR, Step.of("paper", tint="#80ffff"))) == (128, 128, 0)
    assert paper_of(Look.of(Step.of("wash"), Step.of("paper", tint="#80ffff"))) == (128, 255, 255)


def test_a_look_with_no_paper_has_black():
    assert paper_of(Look.of(Step.of("painterly"), Step.of("outline"))) == (0, 0, 0)
