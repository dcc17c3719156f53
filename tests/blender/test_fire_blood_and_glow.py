"""Fire, blood and item glow, and all four elements under looks and without the extension."""

import math

import bpy
import numpy as np
import pytest
from lit_stages import floor, mean_light
from mathutils import Euler, Vector
from stages import stage

import rushing_place
from rushing_place.blender.inputs import write_inputs
from rushing_place.errors import UserError
from rushing_place.scene.elements.blood import add_blood
from rushing_place.scene.elements.fire import add_fire, lamp_of
from rushing_place.scene.elements.item_glow import add_gem
from rushing_place.scene.elements.water import add_water
from rushing_place.scene.surfaces.shading import styled_node
from scripts.testbed.rendering import render

ops = bpy.ops.rushing_place


def cut_out(scene, size=(48, 48), width=2):
    """One sample in the middle of each pixel, and no background."""
    stage(scene, size, ortho=width)
    scene.render.film_transparent, scene.render.dither_intensity = True, 0
    scene.cycles.samples, scene.cycles.filter_width = 1, 0.01


def look(scene, at, tilt=90, turn=0):
    rotation = scene.camera.rotation_euler = Euler((math.radians(tilt), 0, math.radians(turn)))
    scene.camera.location = Vector(at) + rotation.to_matrix() @ Vector((0, 0, 5))


def covered(scene):
    return render(scene)[..., 3] > 127


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()


def assert_is_flame(picture):
    flame = picture[..., 3] > 127
    rows = np.flatnonzero(flame.sum(1) > 1)
    low, _, high = np.array_split(flame[rows].sum(1), 3)
    assert low.mean() > high.mean() * 1.5
    inner = np.all([np.roll(flame, step, 1) for step in range(-3, 4)], 0)
    assert picture[inner][:, 1].mean() > picture[flame & ~inner][:, 1].mean() + 30


def test_fire_tapers_and_is_hottest_inside_from_every_side(scene):
    cut_out(scene, width=1.5)
    add_fire(scene, sparks=0)
    for turn in (0, 90, 215):
        look(scene, (0, 0, 0.7), turn=turn)
        assert_is_flame(render(scene))
    look(scene, (0, 0, 0), tilt=0)
    assert 0.08 < covered(scene).mean() < 0.28  # the whole mesh would cover 0.28


@pytest.mark.parametrize(("shape", "tilt"), [("plane", 0), ("plane", 90), ("cube", 90)])
def test_a_users_mesh_shows_an_upright_flame(scene, shape, tilt):
    cut_out(scene)
    getattr(bpy.ops.mesh, f"primitive_{shape}_add")()
    if shape == "plane":
        bpy.context.object.rotation_euler.x = math.radians(tilt)
    ops.assign_material(preset="fire")
    look(scene, (0, 0, 0), tilt)
    assert_is_flame(render(scene))


def test_fire_has_as_many_colours_as_bands_and_goes_out(scene):
    cut_out(scene, width=1.5)
    node = styled_node(add_fire(scene, bands=3, sparks=0).active_material)
    look(scene, (0, 0, 0.7))
    picture = render(scene)
    greens = np.unique(picture[picture[..., 3] > 127][:, 1]).astype(int)
    assert (np.diff(greens) > 15).sum() == 2
    write_inputs(node, {"fuel": 0})
    assert not covered(scene).any()


def test_firelight_flickers_by_the_frame_alone(scene):
    floor(scene, size=(4, 4), width=1)
    fire = add_fire(scene, (2, 0, 0))
    levels = []
    for frame in (3, 5, 7, 9, 3):
        scene.frame_set(frame)
        levels.append(mean_light(scene)[0])
    assert min(levels) > 0.01
    assert max(levels) > min(levels) * 1.1
    assert levels[0] == levels[-1]
    assert lamp_of(fire).data.animation_data.drivers[0].driver.is_simple_expression
    write_inputs(styled_node(fire.active_material), {"fuel": 0})
    assert mean_light(scene)[0] == 0


def test_stains_differ_by_position_and_by_height(scene):
    cut_out(scene)
    bpy.ops.mesh.primitive_plane_add()
    ops.assign_material(preset="blood")
    stains = []
    for place in ((0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 0.02), (0, 0, 0)):
        bpy.context.object.location = place
        look(scene, place, tilt=0)
        stains.append(covered(scene))
    first, *others, again = stains
    assert all(0.08 < stain.mean() < 0.5 for stain in stains)
    assert not any(stain[[0, -1]].any() or stain[:, [0, -1]].any() for stain in stains)
    assert all(overlap(first, other) < 0.75 for other in others)
    assert (first == again).all()


def test_a_stain_lands_on_its_frame_and_spreads(scene):
    cut_out(scene, width=1.5)
    add_blood(scene, start_frame=10)
    look(scene, (0, 0, 0), tilt=0)
    areas = []
    for frame in (9, 10, 14, 120):
        scene.frame_set(frame)
        areas.append(covered(scene).sum())
    assert 0 == areas[0] < areas[1] < areas[2] < areas[3]


def test_a_solid_keeps_its_surface_under_the_stains(scene):
    cut_out(scene)
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 10
    bpy.ops.mesh.primitive_cube_add()
    ops.assign_material(preset="blood")
    look(scene, (0, 0, 0), tilt=0)
    picture = render(scene).astype(int)
    assert picture[..., 3].min() == 255
    assert 0.03 < (picture[..., 0] > picture[..., 1] + 30).mean() < 0.7


@pytest.mark.parametrize("side", [(0, 0, 1), (1, 0, 0), (0, -1, 0), (0, 0, -1)])
def test_stains_lie_just_outside_the_surface_at_the_cursor(scene, side):
    scene.cursor.location = side
    for _ in range(2):
        ops.add_blood()
        stain = bpy.context.object
        assert 1 < stain.location.dot(side) < 1.01
        assert stain.matrix_world.col[2].xyz.dot(side) == pytest.approx(1)
        assert stain.modifiers[0].target.name == "Cube"


def test_the_shine_crosses_each_item_in_its_own_time(scene):
    cut_out(scene, (48, 16), width=3)
    for x in (-1, 0, 1):
        add_gem(scene, (x, 0, 0), size=0.9)
    look(scene, (0, 0, 0.42))
    frames = []
    for frame in range(0, 48, 4):
        scene.frame_set(frame)
        frames.append(render(scene)[..., 0].astype(int))
    shine = np.array(frames) > np.min(frames, 0) + 60
    items = np.split(shine, 3, axis=2)
    assert len({item.sum((1, 2)).argmax() for item in items}) == 3
    for item in items:
        assert item.sum((1, 2)).min() == 0
        heights = [np.nonzero(each)[0].mean() for each in item if each.any()]
        assert np.ptp(heights) > 5


def test_item_glow_takes_the_selection_unless_that_is_an_element(scene):
    cube = bpy.context.object
    ops.add_item_glow()
    assert styled_node(cube.active_material).node_tree.name == "RP Item Glow"
    ops.add_fire()
    ops.add_item_glow()
    assert bpy.context.object.name == "Gem"
    assert styled_node(scene.objects["Fire"].active_material).node_tree.name == "RP Fire"


@pytest.mark.parametrize("add", [add_water, add_fire, add_blood, add_gem])
def test_a_wrong_value_adds_nothing(scene, add):
    with pytest.raises(UserError, match="bands"):
        add(scene, bands=99)
    assert len(bpy.data.objects) == 3


def all_four(scene, engine):
    """Side by side, each in its own quarter of the picture."""
    stage(scene, (128, 48), engine, ortho=6)
    scene.cycles.samples, scene.eevee.taa_render_samples = 2, 1
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 15
    look(scene, (0, 0, 0.4), tilt=45)
    return [
        add_water(scene, (-2.25, 0, 0), 1.3),
        add_fire(scene, (-0.75, 0, 0)),
        add_blood(scene, (0.75, 0, 0)),
        add_gem(scene, (2.25, 0, 0), 1),
    ]


@pytest.mark.parametrize("preset", ["rushing-place", "painterly"])
def test_each_shows_under_a_look(scene, preset):
    elements = all_four(scene, "CYCLES")
    ops.apply_look(preset=preset)
    shown = render(scene).astype(int)
    for each in elements:
        each.hide_render = True
    changed = np.abs(render(scene) - shown).max(2) > 40
    assert all(part.mean() > 0.03 for part in np.hsplit(changed, 4))


def test_a_saved_file_renders_the_same_without_the_extension(scene, tmp_path):
    all_four(scene, "CYCLES")
    scene.frame_set(17)
    before, path = render(scene), str(tmp_path / "shot.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path)
    bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
    bpy.ops.wm.open_mainfile(filepath=path, use_scripts=False)
    assert (render(bpy.context.scene) == before).all()


def test_firelight_follows_the_size_in_the_world_even_once_it_is_applied(scene):
    def power():
        return lamp_of(fire).evaluated_get(bpy.context.evaluated_depsgraph_get()).data.energy

    ops.add_fire()
    fire = bpy.context.object
    usual = power()
    fire.scale = 3, 3, 3
    assert power() == pytest.approx(usual * 9)
    bpy.ops.object.transform_apply()
    assert power() == pytest.approx(usual * 9)
    fire.parent = scene.objects["Cube"]
    fire.parent.scale = (1 / 3,) * 3
    assert power() == pytest.approx(usual)


def heights_of(stain):
    shaped = stain.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return np.array([(stain.matrix_world @ each.co).z for each in shaped.data.vertices])


@pytest.mark.parametrize("ground", ["room", "instance", "far side", "upper floor"])
def test_a_stain_lies_on_the_open_side_of_what_is_there(scene, ground):
    cube = scene.objects["Cube"]
    cube.scale, height = (9, 9, 3), 3.5 if ground == "instance" else -3
    scene.camera.location = 0, 0, 0 if ground == "room" else 20
    if ground == "upper floor":
        height, scene.camera.location.z = 3, 0
    if ground == "instance":
        cube.users_collection[0].objects.unlink(cube)
        bpy.data.collections.new("Kit").objects.link(cube)
        bpy.ops.object.collection_instance_add(collection="Kit", location=(0, 0, 0.5))
    lifts = heights_of(add_blood(scene, (0, 0, height))) - height
    assert lifts == pytest.approx(-0.0045 if ground == "far side" else 0.0045, abs=1e-4)
