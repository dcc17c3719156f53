"""The demo film: every shot stands alone in its file, and the acting is where the camera looks."""

from functools import cache

import bpy
import numpy as np
import pytest
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector

import rushing_place
from rushing_place.blender.inputs import read_inputs
from rushing_place.demo import SHOTS, build_shot
from rushing_place.demo.materials import matte
from rushing_place.demo.stage import add_sun, keep_glow_off_surfaces
from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import GROUPS, load_look, shipped_looks
from rushing_place.errors import UserError
from rushing_place.scene.compositing.subject import subject_of
from rushing_place.scene.film.check import find_problems
from rushing_place.scene.look import apply_look, read_look
from rushing_place.scene.people.crowd import crowd_modifier
from scripts.testbed.rendering import render, set_engine, set_size


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Gives a shot's file, and the name of each take's look. Each shot is built once."""

    @cache
    def build(shot):
        looks = {take.name: read_look(take).name for take in build_shot(shot)}
        path = str(tmp_path_factory.mktemp("demo") / f"{shot}.blend")
        bpy.ops.wm.save_as_mainfile(filepath=path)
        return path, looks

    return build


@pytest.fixture
def open_takes(built):
    def reopen(shot):
        path, looks = built(shot)
        bpy.ops.wm.open_mainfile(filepath=path, use_scripts=False)
        return [bpy.data.scenes[name] for name in looks]

    return reopen


def go_to(take, frame):
    bpy.context.window.scene = take
    take.frame_set(frame)


def joint(take, bone):
    lead = take.objects["Lead"]
    return lead.matrix_world @ lead.pose.bones[bone].head


def is_in_frame(take, point):
    x, y, depth = world_to_camera_view(take, take.camera, point)
    return 0 < x < 1 and 0 < y < 1 and depth > 0


def share_of_height(take):
    """How much of the frame's height the lead spans."""
    bones = take.objects["Lead"].pose.bones
    return np.ptp([world_to_camera_view(take, take.camera, joint(take, b.name)).y for b in bones])


def degrees_off_the_watch(take, frame):
    go_to(take, frame)
    bones = take.objects["Lead"].pose.bones
    head = bones["head"]
    gaze = (head.matrix @ head.bone.matrix_local.inverted()).to_3x3() @ Vector((0, -1, 0))
    return np.degrees(gaze.angle(bones["hand.R"].head - head.center))


def test_an_unknown_shot_is_refused_before_the_file_is_emptied():
    with pytest.raises(UserError, match="harbour"):
        build_shot("harbour")
    assert "Cube" in bpy.data.objects


@pytest.mark.parametrize("shot", SHOTS)
def test_every_take_is_fit_for_a_farm_and_shows_the_lead(shot, open_takes):
    takes = open_takes(shot)
    assert "Cube" not in bpy.data.objects
    assert rushing_place.__name__ in bpy.context.preferences.addons
    assert len({take.camera for take in takes}) == len(takes)
    for take in takes:
        settings = take.render
        size = settings.resolution_x, settings.resolution_y, settings.resolution_percentage
        assert (size, settings.fps, settings.engine) == ((1920, 1080, 100), 24, "CYCLES"), take.name
        assert 36 <= take.frame_end - take.frame_start + 1 <= 72, take.name
        go_to(take, (take.frame_start + take.frame_end) // 2)
        assert subject_of(take) == [take.objects["Lead"]], take.name
        assert not find_problems(take, True), take.name
        assert is_in_frame(take, joint(take, "head")), take.name
        assert share_of_height(take) > 0.2, take.name
    set_size(take, 96, 54)
    assert render(take)[..., :3].std() > 20


def test_the_film_shows_several_looks_of_every_group(built):
    used = {look for shot in SHOTS for look in built(shot)[1].values()}
    groups = [look.group for look in map(load_look, shipped_looks()) if look.name in used]
    assert min(map(groups.count, GROUPS)) >= 4


def test_the_lead_drinks_and_then_reads_the_watch(open_takes):
    sip, watch = open_takes("kitchen")

    def cup_from_head(frame):
        go_to(sip, frame)
        return (sip.objects["Cup"].matrix_world.translation - joint(sip, "head")).length

    assert cup_from_head(40) < 0.2 < 0.35 < cup_from_head(1)
    assert degrees_off_the_watch(watch, 86) < 25 < 40 < degrees_off_the_watch(watch, 62)
    go_to(watch, 86)
    assert is_in_frame(watch, watch.objects["Lead Watch Dial"].matrix_world.translation)


def test_the_office_clock_is_never_seen_mirrored(open_takes):
    rows, reprimand, _, spin = open_takes("office")
    for take in (rows, reprimand, spin):
        go_to(take, take.frame_start)
        nine, three = (take.objects["Clock"].matrix_world @ Vector((x, 0, 0)) for x in (-1, 1))
        left, right = (world_to_camera_view(take, take.camera, each).x for each in (nine, three))
        assert left < right, take.name


def test_the_station_breaks_into_a_run_with_the_lead_whole_in_frame(open_takes):
    takes, paces, speeds = open_takes("station"), [], []
    for take in takes:
        places = []
        for frame in range(take.frame_start, take.frame_end + 1, 6):
            go_to(take, frame)
            paces.append(read_inputs(crowd_modifier(take.objects["Crowd"]))["pace"])
            places.append(take.objects["Lead"].location.copy())
            for bone in ("head", "hand.L", "hand.R", "foot.L", "foot.R"):
                assert is_in_frame(take, joint(take, bone)), (bone, frame)
        speeds += list(np.linalg.norm(np.diff(places, axis=0), axis=1) * 24 / 6)
    for pace in (paces, speeds):
        assert pace[0] < 2 and pace[-1] > 3.5 and np.diff(pace).min() > -0.02


@pytest.mark.parametrize("shot", ["kitchen", "station"])
def test_one_sample_leaves_no_noise_in_the_marks(shot, open_takes):
    take = open_takes(shot)[0]
    take.cycles.samples, take.cycles.filter_width = 1, 0.01
    set_size(take, 192, 108)
    go_to(take, 30)
    first = render(take).astype(int)
    take.cycles.seed += 1
    assert (abs(first - render(take)) > 8).mean() < 0.005
    assert (set(first[..., :3].ravel()) == {0, 255}) == (shot == "station")


def test_a_look_reads_a_material_as_one_colour_in_two_lights(scene):
    cube = scene.objects["Cube"]
    cube.data.materials[0] = matte("Paint", "#c08040", 0.25)
    scene.world, scene.objects["Light"].hide_render = None, True
    add_sun(scene, "Sun", (0, 0, 1), np.pi, lights=scene.collection.children[0])
    keep_glow_off_surfaces(scene)
    set_engine(scene, "CYCLES", 1)
    set_size(scene, 96, 54)
    flat = {"shade_tint": "#808080", "deep_shade": 0, "lift_darks": 0, "warmth": 0}
    apply_look(scene, Look.of(Step.of("flat_colour", **flat)))
    picture = render(scene)[..., :3].astype(int)
    top, side = picture[37, 48], picture[24, 42]
    assert top == pytest.approx((0xC0, 0x80, 0x40), abs=3)
    assert side[0] == pytest.approx(0xC0 / 2, abs=3)
