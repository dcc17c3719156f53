import bpy
import numpy as np
import pytest
from pictures import only, patches, shares, stylised
from stages import glowing, stage

from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look
from scripts.testbed.rendering import render


def test_the_two_ranges_and_the_change_between(scene):
    found = stylised(
        scene, only("two_tone", depth_mask=False), patches([0, 0.3, 0.5, 0.7, 1], 8, 8)
    )
    dark, light = 0.5 * 0.4, 0.8 + 0.5 * 0.18
    expected = [0, 0.3 * 0.4, (dark + light) / 2, 0.8 + 0.7 * 0.18, 0.98]
    assert shares(found[..., 0] / 255, 5) == pytest.approx(expected, abs=0.003)


def test_x_ray_curve(scene):
    look = only("two_tone", x_ray=True, depth_mask=False, glow=0)
    tones = np.array([0, 0.3, 0.6, 1])
    found = stylised(scene, look, patches(tones, 8, 8))[..., 0] / 255
    assert shares(found, 4) == pytest.approx(tones**1.6 * 0.75, abs=0.003)


def test_the_background_fades_from_40_to_60_metres(scene):
    stage(scene, (90, 30), ortho=3)
    for x, depth in ((-1, 39), (0, 50), (1, 61)):
        bpy.ops.mesh.primitive_plane_add(size=1, location=(x, 0, -depth))
        glowing(0)
    apply_look(scene, only("two_tone", background_tone=1, background_strength=1))
    assert render(scene)[15, [15, 45, 75], 0] == pytest.approx([0, 128, 255], abs=1)


def test_x_ray_edges_glow_beyond_a_black_object(scene):
    stage(scene, (160, 160), ortho=4)
    bpy.ops.mesh.primitive_plane_add(size=2, location=(0, 0, -5))
    glowing(0)
    apply_look(scene, load_look("x-ray").with_settings(["two_tone.glow_size=128"]))
    middle, near_edge, edge = render(scene)[80, [80, 116, 119], 0]
    assert middle == 0
    assert 0 < near_edge < edge
    assert edge > 100
