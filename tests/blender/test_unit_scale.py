"""What is added to a scene that counts in centimetres."""

import bpy
import numpy as np
import pytest

from rushing_place.scene.surfaces.bounds import shape_corners

ops = bpy.ops.rushing_place


def added_size(name, values):
    getattr(ops, name)(**values)
    added = {bpy.context.object, *bpy.context.object.children}
    bpy.context.view_layer.update()
    return np.ptp(shape_corners(bpy.context.view_layer, added), axis=0)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("add_mannequin", {"motion": "stand"}),
        ("add_tree", {"preset": "winter"}),
        ("add_crowd", {"count": 4}),
        ("add_fire", {}),
    ],
)
def test_things_keep_their_size_in_metres(scene, name, values):
    in_metres = added_size(name, values)
    scene.unit_settings.scale_length = 0.01
    assert added_size(name, values) / 100 == pytest.approx(in_metres, rel=0.01)


def test_a_length_that_a_script_gives_is_in_blenders_units(scene):
    scene.unit_settings.scale_length = 0.01
    assert added_size("add_mannequin", {"height": 90})[2] == pytest.approx(90, rel=0.03)
