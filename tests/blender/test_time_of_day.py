"""The sun's path, the colours of the hours, and what they make of a picture."""

import datetime
import itertools

import astral.sun
import bpy
import numpy as np
import pytest
from lit_stages import floor, lamp, light_seen, mean_light, published
from mathutils import Vector
from stages import glowing

from rushing_place.preset_files import shipped
from rushing_place.scene.library import node_group
from rushing_place.scene.lighting.day_parts import day_parts
from rushing_place.scene.lighting.day_values import Day, load_day, save_day
from rushing_place.scene.look import apply_look
from scripts.testbed.holding import dither_dots
from scripts.testbed.rendering import render

ops = bpy.ops.rushing_place


def towards(azimuth, elevation):
    azimuth, elevation = np.radians((azimuth, elevation))
    return Vector(
        (*np.cos(elevation) * np.array([np.sin(azimuth), np.cos(azimuth)]), np.sin(elevation))
    )


def sun_lamp_axis(scene, **settings):
    told = published(scene, "sun_direction", **settings)
    axis = day_parts(scene)["sun"].matrix_world.col[2].xyz
    assert axis[:] == pytest.approx(told, abs=1e-3)
    return axis


def two_moments(scene, tmp_path):
    """Red shade at 22 and blue at 2, written out of order."""
    rest = "".join(f'{name} = "#000000"\n' for name in ("sun", "moon", "sky", "horizon", "haze"))
    moments = [
        f'[[moment]]\nhour = {h}\nambient = "{c}"\n{rest}'
        for h, c in ((22, "#ff0000"), (2, "#0000ff"))
    ]
    path = tmp_path / "two.toml"
    path.write_text("format = 1\n[values]\nfollow_sunrise = false\n" + "".join(moments))
    ops.add_time_of_day(preset=str(path))


def test_the_sun_is_within_half_a_degree_of_astrals(scene):
    ops.add_time_of_day()
    errors = []
    for latitude, month, hour in itertools.product(
        (-66, -34, 0, 52, 80), range(1, 13), (1, 7, 12.5, 18)
    ):
        place, date = astral.Observer(latitude, 0), datetime.date(2027, month, month * 2)
        when = astral.sun.noon(place, date) + datetime.timedelta(hours=hour - 12)
        true = towards(astral.sun.azimuth(place, when), astral.sun.elevation(place, when, False))
        settings = {"latitude": latitude, "month": month, "day_of_month": date.day}
        errors.append(true.angle(sun_lamp_axis(scene, time_of_day=hour, **settings)))
    assert np.degrees(max(errors)) < 0.5


def test_north_turns_the_sun_and_a_hand_places_it(scene):
    ops.add_time_of_day()
    noon = sun_lamp_axis(scene, time_of_day=12.0, north=90.0)  # north is -X
    assert noon[:] == pytest.approx((0.707, 0, 0.707), abs=0.01)
    by_hand = sun_lamp_axis(scene, sun_by_hand=True, north=0.0, azimuth=100.0, elevation=25.0)
    assert by_hand[:] == pytest.approx(towards(100, 25)[:], abs=1e-4)
    assert published(scene, "moon_light", time_of_day=0.0).min() > 0.1


@pytest.mark.parametrize(
    ("hour", "red"),
    [(22, 1), (23, 0.75), (0, 0.5), (24, 0.5), (2, 0), (7, 0.25), (71, 0.75), (-1, 0.75)],
)
def test_colours_blend_between_their_hours_and_through_midnight(scene, tmp_path, hour, red):
    two_moments(scene, tmp_path)
    light = published(scene, "ambient_light", time_of_day=float(hour))
    assert light == pytest.approx((red, 0, 1 - red), abs=1e-3)


def test_moments_can_be_added_moved_and_removed(scene, tmp_path):
    two_moments(scene, tmp_path)
    scene["rp_time_of_day"] = 7.0
    ops.add_moment()
    assert published(scene, "ambient_light") == pytest.approx((0.25, 0, 0.75), abs=1e-3)
    ops.remove_moment(number=2)
    moved = published(scene, "ambient_light", moment_1_hour=3.0, time_of_day=5.0)
    assert moved == pytest.approx((0.625, 0, 0.375), abs=1e-3)
    ops.remove_moment(number=3)
    assert published(scene, "ambient_light") == pytest.approx((1, 0, 0))
    with pytest.raises(RuntimeError, match="at least one"):
        ops.remove_moment(number=1)


def test_the_fullest_day_still_needs_no_scripts(scene, tmp_path):
    first = load_day("clear").moments[0]
    moments = [first | {"hour": hour, "sun": "#ff0000"} for hour in range(24)]
    save_day(Day("Full", "", {}, moments), tmp_path / "full.toml")
    ops.add_time_of_day(preset=str(tmp_path / "full.toml"))
    assert published(scene, "sun_light", time_of_day=11.5) == pytest.approx((1, 0, 0), abs=1e-4)
    assert all(curve.driver.is_simple_expression for curve in scene.animation_data.drivers)
    with pytest.raises(RuntimeError, match="at most 24"):
        ops.add_moment()


def test_dusk_falls_at_sunset_on_a_winters_day(scene):
    ops.add_time_of_day(preset="winter")
    assert published(scene, "night", time_of_day=15.0) == 0
    assert published(scene, "night", time_of_day=17.2) == 1
    scene["rp_moment_6_hour"] = 18.0
    ops.go_to_moment(number=6)
    assert published(scene, "sun_direction")[2] == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("preset", shipped("days"))
def test_every_shipped_night_is_dim_and_readable(scene, preset):
    floor(scene)
    ops.add_time_of_day(preset=preset)
    light = {}
    for hour in (0, 12):
        scene["rp_time_of_day"] = hour
        light[hour] = mean_light(scene) @ (0.21, 0.72, 0.07)
    assert 0.1 < light[0] < light[12] * 0.45


def test_a_floor_gets_the_light_that_materials_are_told_of(scene):
    floor(scene)
    ops.add_time_of_day()
    for hour, body in ((8.0, "sun"), (23.0, "moon")):
        height = published(scene, f"{body}_direction", time_of_day=hour, use_haze=False)[2]
        told = published(scene, f"{body}_light") * height + published(scene, "ambient_light")
        scene.cycles.samples = 128
        assert mean_light(scene) == pytest.approx(told, abs=0.02)


def test_any_material_reads_the_day_or_an_afternoon_and_the_clock(scene):
    tree = floor(scene).active_material.node_tree
    node = tree.nodes.new("ShaderNodeGroup")

    def shown(group, output):
        node.node_tree = node_group(group)
        tree.links.new(node.outputs[output], tree.nodes["Material Output"].inputs[0])
        return mean_light(scene)

    scene.frame_set(6)
    assert shown("clock", "Seconds") == pytest.approx([0.25] * 3, abs=0.01)
    assert shown("daylight", "Tint").min() > 0.8
    ops.add_time_of_day()
    scene["rp_time_of_day"] = 48.5
    assert shown("daylight", "Hour") == pytest.approx([0.5] * 3, abs=0.01)
    red, _, blue = shown("daylight", "Tint")
    assert red < blue / 2


def test_a_lamp_comes_on_at_dusk_with_its_own_power(scene):
    floor(scene)
    light = lamp("POINT", (0, 0, 2), 20)
    light.data.exposure = 1
    always = mean_light(scene)
    ops.switch_at_dusk()
    assert mean_light(scene) == pytest.approx(always)
    ops.add_time_of_day()
    for name in ("sun_strength", "moon_strength", "ambient_strength"):
        scene[f"rp_{name}"] = 0.0
    scene["rp_use_haze"] = False
    for hour, share in ((12, 0), (17.5, 0), (19, 1), (29, 1), (31, 0)):
        scene["rp_time_of_day"] = hour
        assert mean_light(scene) == pytest.approx(always * share, abs=0.01)
    ops.switch_at_dusk(at_dusk=False)
    assert mean_light(scene) == pytest.approx(always, abs=0.01)


@pytest.fixture
def black_card(scene):
    """It fills the left of the picture, 50 m off, under open sky."""
    floor(scene, (32, 32)).hide_render = True
    scene.camera.data.type, scene.camera.rotation_euler.x = "PERSP", np.pi / 2
    bpy.ops.mesh.primitive_plane_add(size=20, location=(-9, 50, 0), rotation=(np.pi / 2, 0, 0))
    glowing(0)
    ops.add_time_of_day()
    scene["rp_time_of_day"] = 12.0


def test_haze_half_hides_what_is_at_its_distance_without_noise(scene, black_card):
    scene["rp_haze_distance"] = 50 * scene["rp_moment_5_mist"]
    scene.cycles.samples = 1
    card = light_seen(scene)[14:18, 11:15].reshape(-1, 3)
    assert np.abs(card - published(scene, "haze_colour") / 2).max() < 0.01


def test_haze_leaves_the_high_sky_and_a_transparent_film_alone(scene, black_card):
    hazy = light_seen(scene)[-1]
    scene["rp_use_haze"] = False
    assert np.abs(hazy - light_seen(scene)[-1]).max() < 0.03
    scene["rp_use_haze"] = scene.render.film_transparent = True
    assert not render(scene)[:, 20:, 3].any()


def test_haze_moves_no_mark_of_a_look(scene, black_card):
    scene["rp_moment_5_haze"] = scene["rp_moment_5_sky"] = scene["rp_moment_5_horizon"] = [0.3] * 3
    bpy.context.object.active_material.node_tree.nodes["Emission"].inputs[1].default_value = 0.3
    scene["rp_sun_strength"], scene["rp_haze_distance"] = 0.0, 5.0
    scene.render.resolution_percentage = 400
    apply_look(scene, dither_dots())  # with no lines, since those fade in haze
    hazy = light_seen(scene)
    scene["rp_use_haze"] = False
    assert hazy.std() > 0.1 and (hazy != light_seen(scene)).mean() < 0.002


def own_sun():
    bpy.ops.object.light_add(type="SUN")
    return bpy.context.object


def test_the_scenes_own_sun_is_out_for_as_long_as_there_is_a_day(scene):
    sun = own_sun()
    ops.add_time_of_day()
    assert sun.hide_render and sun.hide_viewport and not scene.objects["Light"].hide_render
    ops.remove_time_of_day()
    assert not (sun.hide_render or sun.hide_viewport or sun.keys())


def test_a_sun_that_is_lit_again_stays_so_through_a_repair(scene):
    sun = own_sun()
    ops.add_time_of_day()
    sun.hide_render = False
    ops.add_time_of_day(preset="desert")
    assert not sun.hide_render


def test_a_sun_that_two_scenes_share_is_out_only_while_both_have_a_day(scene):
    sun = own_sun()
    bpy.data.scenes.new("Other").collection.objects.link(sun)
    ops.add_time_of_day()
    assert not sun.hide_render
    ops.apply_day_to_scenes()
    assert sun.hide_render
    ops.remove_time_of_day()
    assert not sun.hide_render


def test_a_copy_of_the_sun_that_the_user_has_made_their_own_outlives_the_day(scene):
    ops.add_time_of_day()
    own, driven = (day_parts(scene)["sun"].copy() for _ in range(2))
    own.name = "Mine"
    own.animation_data_clear()
    for each in (own, driven):
        scene.collection.objects.link(each)
    ops.remove_time_of_day()
    assert set(scene.objects.keys()) == {"Camera", "Cube", "Light", "Mine"} and not own.keys()


def test_a_sun_that_a_light_shaft_follows_stays_on(scene):
    sun = own_sun()
    ops.add_light_shaft()
    ops.add_time_of_day()
    assert not sun.hide_render
