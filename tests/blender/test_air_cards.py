"""Light shafts and soft particles, over a black floor."""

import math

import bpy
import numpy as np
import pytest
from lit_stages import lamp, light_seen
from stages import ENGINES, glowing, stage

from rushing_place.blender.inputs import write_inputs
from rushing_place.scene.elements.air import add_light_shaft, add_soft_particles
from rushing_place.scene.lighting.day import add_time_of_day
from rushing_place.scene.surfaces.choosing import air_modifier
from scripts.testbed.rendering import render

ops = bpy.ops.rushing_place
STILL = {"area": 0, "swirl": 0, "velocity": [0, 0, 0], "growth": 1, "ragged": 0, "feather": 0}


def side_view(scene, engine="CYCLES", floor=0.0, size=48):
    """Four metres of the plane Y = 0, from a little above, with the origin in the middle."""
    stage(scene, (size, size), engine, ortho=4)
    scene.camera.location, scene.camera.rotation_euler.x = (0, -8, 2.912), math.radians(70)
    scene.render.dither_intensity, scene.cycles.samples = 0, 4
    scene.camera.data.clip_end = 30
    bpy.ops.mesh.primitive_plane_add(size=20)
    glowing(floor).select_set(False)


def set_values(obj, **values):
    write_inputs(air_modifier(obj), values)
    return obj


def lean(picture):
    """Columns to the right for each row up."""
    rows, columns = np.nonzero(picture.sum(2) > picture.sum(2).max() / 4)
    return np.polyfit(rows, columns, 1)[0]


@pytest.mark.parametrize(("engine", "count"), [("CYCLES", 2), *((each, 40) for each in ENGINES)])
def test_cards_have_no_hard_line_at_the_floor_however_many_overlap(scene, engine, count):
    side_view(scene, engine)
    mist = set_values(add_soft_particles(scene), **STILL, count=count, size=4, glow=1)
    set_values(mist, opacity=min(5 / count, 1), colour="#ffffff")
    scene.render.resolution_x, scene.eevee.taa_render_samples, steps = 16, 1, {}
    for distance in (0, 0.8):
        set_values(mist, fade_distance=distance)
        column = light_seen(scene)[16:38, 4:12].mean((1, 2))
        assert column[-1] > 0.35
        steps[distance] = (column[2:] - column[:-2]).max() / column[-1]
    assert steps[0] > 0.7
    assert steps[0.8] < 0.45


def test_particles_move_by_the_frame_alone_and_darken_at_night(scene):
    side_view(scene)
    ops.add_soft_particles(preset="smoke")
    first = light_seen(scene)
    scene.frame_set(40)
    assert np.abs(light_seen(scene) - first).max() > 0.1
    scene.frame_set(1)
    assert np.allclose(light_seen(scene), first, atol=0.01)
    add_time_of_day(scene)
    scene["rp_time_of_day"], scene["rp_use_haze"] = 0, False
    assert 0 < light_seen(scene).mean() < first.mean() / 3


def test_a_shaft_follows_the_sun_and_has_soft_ends(scene):
    side_view(scene)
    shaft = add_light_shaft(scene, location=(0, 0, 1))
    shaft.scale = (0.01,) * 3
    set_values(shaft, length=2, slide=0.5, width=0.3, spread=0, count=3)
    add_time_of_day(scene)
    scene["rp_use_haze"], scene["rp_sun_by_hand"], scene["rp_elevation"] = False, True, 50
    for azimuth, side in ((90, 1), (270, -1)):
        scene["rp_azimuth"] = azimuth
        picture = light_seen(scene)
        assert lean(picture) * side == pytest.approx(0.89, abs=0.2)
    rows = picture.sum((1, 2))
    assert np.abs(np.diff(rows)).max() < rows.max() / 2


def test_a_shaft_follows_its_lamp_and_takes_its_colour(scene):
    side_view(scene)
    spot = lamp("SPOT", (0, 0, 2), 0)
    spot.data.spot_size, spot.data.color = 0.3, (1, 0, 0)
    ops.add_light_shaft()
    for tilt in (0.5, -0.5):
        spot.rotation_euler.y = tilt
        picture = light_seen(scene)
        assert lean(picture) == pytest.approx(math.copysign(0.58, tilt), abs=0.2)
    assert picture[..., 0].sum() > 5 * picture[..., 2].sum()


@pytest.mark.parametrize("look", ["rushing-place", "painterly"])
def test_cards_leave_outlines_and_marks_to_what_is_behind(scene, look):
    """Cards as grey as the floor change no colour, so any change would come from the passes."""
    side_view(scene, floor=0.2159, size=64)
    scene.cycles.samples = 1
    ops.apply_look(preset=look)
    before = render(scene).astype(int)
    mist = add_soft_particles(scene, location=(0, 0, 1))
    set_values(mist, **STILL, count=6, opacity=1, glow=1, colour="#808080")
    set_values(add_light_shaft(scene), strength=0.001)
    assert (np.abs(render(scene) - before).max(2) > 12).mean() < 0.04


def test_removing_the_last_cards_gives_cycles_its_settings_back(scene):
    objects = set(scene.objects)
    for obj in (add_light_shaft(scene), add_soft_particles(scene)):
        assert scene.cycles.transparent_max_bounces == 1024
        with bpy.context.temp_override(object=obj):
            ops.remove_cards()
    assert set(scene.objects) == objects
    assert (scene.cycles.transparent_max_bounces, scene.cycles.min_transparent_bounces) == (8, 0)
