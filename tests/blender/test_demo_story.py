"""What happens in the forest, the city and the office."""

import bpy
import numpy as np
from mathutils import Vector

from rushing_place.demo import build_shot
from rushing_place.demo.lead import add_lead
from rushing_place.demo.office import PULL, REPRIMAND, SPIN
from rushing_place.demo.office.flight import fly
from rushing_place.demo.office.reprimand import add_supervisor, shrink
from rushing_place.scene.look import remove_look
from scripts.testbed.rendering import render, set_size


def plain_picture(take, frame, width):
    """From the top row down, without the look."""
    bpy.context.window.scene = take
    remove_look(take)
    set_size(take, width, width * 9 // 16)
    take.frame_set(frame)
    return render(take)[::-1, :, :3].astype(int)


def test_the_forest_goes_from_grey_to_green_under_a_blue_sky():
    thaw, summer, _ = build_shot("forest")
    for tree in (each for each in thaw.objects if "Tree" in each.modifiers):
        tree.hide_render = True  # they are slow, and have tests of their own
    thaw.objects["Far Wood"].hide_render = True
    snow = plain_picture(thaw, thaw.frame_start, 48)[-4:]
    assert snow.mean() > 190 and np.ptp(snow, axis=2).mean() < 30
    picture = plain_picture(summer, summer.frame_end, 48)
    red, green, blue = np.moveaxis(picture, 2, 0)
    assert (green - blue > 50)[-4:].mean() > 0.7
    assert (blue - red > 80)[:9].mean() > 0.4


def test_night_falls_on_the_city_and_its_windows_come_on():
    dusk = build_shot("city")[-1]
    day, night = (plain_picture(dusk, at, 160) for at in (dusk.frame_start, dusk.frame_end))
    # The blue of the one, and the red of the other.
    sky, shaded_tower = np.s_[:8, 60:72, 2], np.s_[:45, 148:, 0]
    assert day[sky].mean() > 180 > 110 > night[sky].mean()
    assert (day[shaded_tower] > 240).mean() < 0.02 < 0.05 < (night[shaded_tower] > 240).mean()


def test_the_lead_shrinks_as_the_supervisor_grows_and_then_is_lifted_and_spun(scene):
    lead, plain = add_lead(scene.collection, briefcase=False), bpy.data.materials.new("Plain")
    boss = add_supervisor(scene.collection, plain, REPRIMAND)
    shrink(lead, REPRIMAND)
    fly(lead, PULL, SPIN)

    def height(rig, bone, frame):
        scene.frame_set(frame)
        return (rig.matrix_world @ rig.pose.bones[bone].tail).z

    ends = REPRIMAND[0], REPRIMAND[-1]
    first, last = (height(boss, "head", at) / height(lead, "head", at) for at in ends)
    assert first < 1.2 and last > 2.5
    assert height(lead, "foot.L", PULL[0]) < 0.05 < 2 < height(lead, "foot.L", SPIN[-1])
    facings = []
    for frame in range(PULL[0], SPIN.stop, 6):
        scene.frame_set(frame)
        facings.append(lead.matrix_world.to_3x3() @ Vector((1, 0, 0)))
    assert np.ptp(np.unwrap([np.arctan2(each.y, each.x) for each in facings])) > 2 * np.pi
