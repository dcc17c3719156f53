"""The painted sky, with the day and without it."""

import math

import bpy
import numpy as np
import pytest
from mathutils import Vector
from pictures import only
from stages import stage

from rushing_place import preset_files
from rushing_place.blender.inputs import read_inputs, write_inputs
from rushing_place.errors import UserError
from rushing_place.scene.elements.presets import load_element, shipped_for
from rushing_place.scene.elements.sky import add_sky, painted_sky, remove_sky
from rushing_place.scene.lighting.day import add_time_of_day, evaluated, remove_time_of_day
from rushing_place.scene.look import apply_look
from scripts.testbed.rendering import render

ops = bpy.ops.rushing_place
GROUPS = ["sky", "light_shaft", "soft_particles", "look_through", "silhouette"]


def sky_view(scene, engine="CYCLES", **values):
    stage(scene, (48, 48), engine)
    scene.cycles.samples, scene.cycles.filter_width, scene.render.dither_intensity = 1, 0.01, 0
    scene.camera.rotation_euler.x, scene.camera.data.lens = math.radians(122), 30
    ops.add_sky()
    write_inputs(painted_sky(scene), values)


def seen(scene, hour=None, facing=None):
    if hour is not None:
        scene["rp_time_of_day"], scene["rp_use_haze"] = hour, False
        scene.update_tag()
    if facing:
        way = Vector(evaluated(scene)[f"rp_{facing}_direction"])
        scene.camera.rotation_euler = way.to_track_quat("-Z", "Y").to_euler()
    return render(scene)[..., :3].astype(int)


def test_the_light_lies_in_bands_and_pales_towards_the_horizon(scene):
    sky_view(scene, clouds=0, bands=5, softness=0)
    picture = seen(scene)
    _, areas = np.unique(picture.reshape(-1, 3), axis=0, return_counts=True)
    assert 3 <= (areas > 5).sum() <= 5
    assert picture[2].mean() > picture[-1].mean() + 40


def test_clouds_drift_by_the_frame_number_alone(scene):
    sky_view(scene)
    first = seen(scene)
    assert 0.03 < (first[24:, :, 0] > 190).mean() < 0.7
    scene.frame_set(240)
    assert (np.abs(seen(scene) - first).max(2) > 30).mean() > 0.05
    scene.frame_set(1)
    assert (seen(scene) == first).all()


def test_it_shows_the_days_sun_moon_and_stars_unless_its_sun_is_fixed(scene):
    sky_view(scene, clouds=0, sun_size=12, moon_size=12, moon_phase=1)
    add_time_of_day(scene)
    assert seen(scene, 9, "sun")[24, 24].min() > 250
    night = seen(scene, 23, "moon")
    assert night[24, 24].min() > 250
    assert np.median(night) < 70
    assert (night[:12].min(2) > 120).sum() >= 2
    write_inputs(painted_sky(scene), {"fixed_sun": True})
    assert np.abs(seen(scene, 23) - seen(scene, 12)).max() <= 1


@pytest.mark.parametrize("adding", [(add_sky, add_time_of_day), (add_time_of_day, add_sky)])
@pytest.mark.parametrize("sky_goes_first", [True, False])
def test_sky_and_day_come_and_go_in_any_order(scene, adding, sky_goes_first):
    own = scene.world
    for add in (*adding, add_time_of_day, add_sky):
        add(scene)
    assert painted_sky(scene)
    if sky_goes_first:
        remove_sky(scene)
        assert scene.world.name == "RP Day Sky"
        remove_time_of_day(scene)
    else:
        remove_time_of_day(scene)
        assert painted_sky(scene)
        remove_sky(scene)
    assert list(bpy.data.worlds) == [scene.world] == [own]
    assert not [key for key in scene.keys() if key.startswith("rp_")]  # noqa: SIM118


def test_a_preset_replaces_the_values_and_a_wrong_one_changes_nothing(scene):
    ops.add_sky(preset="gale")
    ops.add_sky()
    with pytest.raises(UserError, match="needs a preset with group = 'sky'"):
        add_sky(scene, "smoke")
    assert read_inputs(painted_sky(scene))["wind_speed"] == 6
    ops.add_sky(preset="fair")
    assert read_inputs(painted_sky(scene))["wind_speed"] == 1


@pytest.mark.parametrize("has_look", [False, True])
@pytest.mark.parametrize("view", ["Standard", "AgX"])
def test_punch_acts_under_agx_and_never_burns_out_standard(scene, view, has_look):
    sky_view(scene)
    scene.view_settings.view_transform = view
    if has_look:
        apply_look(scene, only("outline"))
    punched = seen(scene)
    write_inputs(painted_sky(scene), {"punch": 0})
    assert (np.abs(punched - seen(scene)).max() > 10) == (view == "AgX")


def test_every_shipped_preset_loads():
    assert shipped_for(GROUPS).keys() == preset_files.shipped("elements").keys()
    assert all(load_element(name, GROUPS).group for name in shipped_for(GROUPS))
