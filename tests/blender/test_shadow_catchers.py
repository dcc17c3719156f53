"""A shadow catcher shows the sky, though Cycles' passes hold it as an unlit surface."""

import bpy
import numpy as np
import pytest
from pass_stage import ORANGE, SKY, card, daylit, rendered

from rushing_place.effects.frame import FURTHEST_SURFACE
from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look
from scripts.testbed.rendering import render


@pytest.mark.parametrize("is_transparent", [False, True])
def test_a_catcher_is_sky_in_every_pass_and_what_stands_on_it_is_not(scene, is_transparent):
    daylit(scene, (64, 32))
    scene.render.film_transparent = is_transparent
    card(0, size=(6.1, 3.1), z=-15, Base_Color=(0, 0, 1, 1)).is_shadow_catcher = True
    card(0, size=(2, 2))
    names = ("depth", "normal", "object_id", "surface_colour", "light")
    depth, normal, number, colour, light = rendered(scene, *names)
    beside, within = np.s_[:, :22], np.s_[10:22, 26:38]
    assert depth[beside].min() > FURTHEST_SURFACE and not normal[beside].any()
    assert not number[beside][..., [0, 2]].any() and light[beside].mean() > 0.85
    seen = (0, 0, 0) if is_transparent else SKY
    assert colour[8:24, 10:22].mean(axis=(0, 1)) == pytest.approx(seen, abs=0.03)
    assert depth[within] == pytest.approx(10) and number[within][..., 0].min() > 0
    assert colour[16, 32] == pytest.approx(ORANGE, abs=0.04)
    # The catcher's lack of light must not give it a dark rim.
    assert light[10:22, 25].mean() > light[within].mean() * 0.85


@pytest.mark.parametrize("is_transparent", [False, True])
def test_its_shadow_is_drawn_as_shade_and_its_edge_is_not_drawn(scene, is_transparent):
    daylit(scene, (128, 64))
    scene.render.film_transparent = is_transparent
    card(0, size=(14.1, 7.1), z=-13).is_shadow_catcher = True
    card(1, size=(3, 3))
    bpy.ops.object.light_add(type="SUN", rotation=(0, np.pi / 4, 0))
    bpy.context.object.data.energy = 8
    apply_look(scene, load_look("manga"))
    picture = render(scene) / 255
    ink = (1 - picture[..., 0]) * (picture[..., 3] if is_transparent else 1)
    assert ink[24:40, 40:54].mean() > 0.1
    assert ink[:, :24].max() < 0.1 and ink[:, 100:].max() < 0.1


@pytest.mark.parametrize("has_own_pass", [False, True])
def test_it_is_not_in_shade_under_a_black_sky_or_with_its_own_pass_on(scene, has_own_pass):
    daylit(scene, (32, 16))
    sky = SKY if has_own_pass else (0, 0, 0)
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (*sky, 1)
    scene.view_layers[0].cycles.use_pass_shadow_catcher = has_own_pass
    card(0, size=(9, 9)).is_shadow_catcher = True
    bpy.ops.object.light_add(type="SUN")
    colour, light = rendered(scene, "surface_colour", "light")
    # With that pass on, Cycles leaves a transparent hole in the picture.
    assert colour.max() < 0.02 and light.min() > 0.9


def test_an_instance_that_is_a_catcher_is_sky_unless_a_plain_one_shares_its_names(scene):
    daylit(scene, (32, 16))
    floor, held = card(0), bpy.data.collections.new("Floor")
    floor.users_collection[0].objects.unlink(floor)
    held.objects.link(floor)
    bpy.ops.object.collection_instance_add(collection="Floor", location=(-1, 0, 0))
    bpy.context.object.is_shadow_catcher = True
    assert rendered(scene, "depth")[0].min() > FURTHEST_SURFACE
    bpy.ops.object.collection_instance_add(collection="Floor", location=(1, 0, 0))
    assert rendered(scene, "depth")[0][8, 24] == pytest.approx(10)
