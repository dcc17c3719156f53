"""Marks keep their places when only a region is rendered."""

import numpy as np
import pytest
from pictures import only
from sheets import (
    WIDTH,
    differing,
    sheet,
)
from stages import stage

from rushing_place.scene.look import apply_look
from scripts.testbed.rendering import render


@pytest.mark.parametrize("effect", ["dither", "halftone", "hatching"])
def test_a_cropped_region_is_that_part_of_the_whole_frame(scene, effect):
    stage(scene, (100, 70), ortho=WIDTH)
    sheet(9)
    apply_look(scene, only(effect, density=17))
    whole, settings = render(scene), scene.render
    settings.border_min_x, settings.border_max_x = 0.17, 0.7
    settings.border_min_y, settings.border_max_y = 0.3, 0.9
    assert np.array_equal(render(scene), whole)
    settings.use_border = settings.use_crop_to_border = True
    assert differing(render(scene), whole[21:63, 17:70]) < 0.002
