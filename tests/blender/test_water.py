"""Water, seen from above: 8 m across, at 8 pixels a metre. The shore runs along x = -3."""

import bpy
import numpy as np
import pytest
from stages import ENGINES, glowing, stage
from stock import run_in_stock_blender

from rushing_place.blender.inputs import field_named, write_inputs
from rushing_place.scene.elements.water import add_water
from rushing_place.scene.elements.water_shore import drop_collections, follow_scene, shore_of
from rushing_place.scene.surfaces.shading import styled_node
from scripts.testbed.rendering import render

ops = bpy.ops.rushing_place
X, Y = np.meshgrid(*[(np.arange(64) + 0.5) / 8 - 4] * 2)
PLAIN = {"sparkle": 0, "reflection": 0}


def beach(scene, engine="CYCLES"):
    stage(scene, (64, 64), engine, ortho=8)
    scene.camera.location.z, scene.render.dither_intensity = 10, 0
    scene.cycles.samples, scene.cycles.filter_width, scene.render.filter_size = 4, 0.01, 0.01
    scene.eevee.taa_render_samples = 1
    bpy.ops.mesh.primitive_plane_add(size=30, location=(-3, 0, 0), rotation=(0, 0.3, 0))
    return glowing(0.1)


def post(x, y):
    bpy.ops.mesh.primitive_cylinder_add(radius=0.3, depth=8, location=(x, y, 0))
    return glowing(0)


def foam(scene):
    return render(scene)[..., 0] > 130


def beside(x, y):
    return np.abs(np.hypot(X - x, Y - y) - 0.38) < 0.04


@pytest.mark.parametrize("engine", ENGINES)
def test_a_users_plane_has_foam_at_the_shore_and_deepens_away_from_it(scene, engine):
    beach(scene, engine)
    post(2, 2)
    bpy.ops.mesh.primitive_plane_add()
    bpy.context.object.scale = (9, 5, 1)
    ops.assign_material(preset="water")
    write_inputs(styled_node(bpy.context.object.active_material), PLAIN)
    picture = render(scene).astype(float)
    white = picture[..., 0] > 130
    assert white[np.abs(X + 2.94) < 0.02].mean() > 0.9
    assert white[beside(2, 2)].mean() > 0.7
    assert not white[(X > -1) & (Y < 0)].any()
    greenness = picture[..., 1] / (picture[..., 2] + 1)
    assert np.median(greenness[np.abs(X + 1.9) < 0.3]) > 0.95
    assert np.median(greenness[(X > 3) & (Y < 0)]) < 0.75


def test_foam_follows_objects_that_come_move_and_go(scene):
    beach(scene)
    add_water(scene, **PLAIN)
    late = post(2, 2)
    assert foam(scene)[beside(2, 2)].mean() > 0.7
    late.location.y = -2
    white = foam(scene)
    assert white[beside(2, -2)].mean() > 0.7
    assert not white[beside(2, 2)].any()
    bpy.ops.object.delete()
    assert not foam(scene)[X > 0].any()


def test_wind_in_the_trees_does_not_have_the_shore_measured_again(scene):
    bed = beach(scene)
    ops.add_tree()
    shore = getattr(*field_named(shore_of(add_water(scene)), "shore"))
    assert shore.objects.values() == [bed]


def test_a_collection_of_the_users_own_is_left_alone(scene):
    beach(scene)
    water, chosen = add_water(scene, **PLAIN), bpy.data.collections.new("Posts")
    chosen.objects.link(post(2, 2))
    setattr(*field_named(shore_of(water), "shore"), chosen)
    white = foam(scene)
    assert white[beside(2, 2)].mean() > 0.7
    assert not white[X < 0].any()


def test_ripples_flow_along_u_in_metres_a_second(scene):
    stage(scene, (64, 64), ortho=8)
    scene.camera.location.z, scene.render.dither_intensity = 10, 0
    water = add_water(scene, speed=1, stir=0, **PLAIN)
    for corner in water.data.uv_layers[0].data:
        corner.uv = corner.uv.y * 3, corner.uv.x
    before = render(scene)[..., 2].astype(float)
    scene.frame_set(25)
    after = render(scene)[..., 2].astype(float)
    assert np.abs(after[8:] - before[:-8]).mean() < np.abs(after - before).mean() / 4


def test_refraction_breaks_a_straight_line_on_the_bed_into_a_few_steps(scene):
    beach(scene).hide_render = True
    scene.cycles.samples = 16
    bpy.ops.mesh.primitive_plane_add(size=20, location=(10, 0, -6))
    glowing(50)
    water = add_water(scene, depth=100, clarity=1, refraction=0, **PLAIN)

    def edges():
        return set((render(scene)[..., 1] > 250).sum(1).tolist())

    assert edges() == {32}
    write_inputs(styled_node(water.active_material), {"refraction": 1})
    assert 2 <= len(edges()) <= 8


def test_water_darkens_at_night(scene):
    beach(scene)
    add_water(scene)
    ops.add_time_of_day()
    levels = []
    for hour in (12.0, 0.0):
        scene["rp_time_of_day"] = hour
        scene.update_tag()
        levels.append(render(scene)[X > 0][:, :3].mean())
    assert levels[1] < levels[0] * 0.7


def test_reverting_leaves_nothing(scene):
    cube = bpy.context.object
    ops.assign_material(preset="water")
    assert shore_of(cube)
    ops.revert_material()
    assert not cube.modifiers
    assert [each.name for each in bpy.data.collections] == ["Collection"]


def test_a_boat_that_is_held_to_the_water_is_no_part_of_its_shore(scene):
    boat = bpy.context.object
    water = add_water(scene)
    shore = getattr(*field_named(shore_of(water), "shore"))
    assert list(shore.objects) == [boat]
    boat.constraints.new("SHRINKWRAP").target = water
    follow_scene(scene)
    assert not shore.objects


@pytest.mark.undo
def test_an_object_that_joined_the_shore_between_steps_can_be_undone(scene):
    def shore():
        bpy.context.view_layer.update()
        collection = getattr(*field_named(shore_of(bpy.data.objects["Water"]), "shore"))
        return sorted(each.name for each in collection.objects)

    add_water(scene)
    bpy.ops.ed.undo_push()
    bpy.ops.mesh.primitive_cone_add()
    bpy.ops.ed.undo_push()
    follow_scene(scene)
    bpy.ops.ed.undo()
    assert shore() == ["Cube"]
    bpy.ops.ed.redo()
    assert shore() == ["Cone", "Cube"]
    assert len(bpy.data.collections) == 2


def blink(obj, path="hide_render"):
    """Shown on frame 2 alone."""
    for frame in (1, 2, 3):
        setattr(obj, path, frame != 2)
        obj.keyframe_insert(path, frame=frame)


BLINKING = """
import sys
import bpy

bpy.ops.wm.open_mainfile(filepath=sys.argv[-1], use_scripts=False)
bpy.ops.render.render(animation=True)
bpy.context.scene.frame_set(2)
bpy.ops.render.render(write_still=True)
"""


@pytest.mark.parametrize("paths", [["hide_render"], ["hide_render", "hide_viewport"]])
def test_keyed_visibility_makes_foam_on_just_those_frames_on_a_farm(scene, tmp_path, paths):
    beach(scene)
    blinking = post(2, 2)
    blinking.modifiers.new("Triangulate", "TRIANGULATE")
    add_water(scene, **PLAIN)
    for path in paths:
        blink(blinking, path)
    scene.frame_end, scene.render.filepath = 3, str(tmp_path / "f")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "lake.blend"))
    run_in_stock_blender(BLINKING, str(tmp_path / "lake.blend"))
    for name, is_shown in (("f0001", False), ("f0002", True), ("f0003", False), ("f", True)):
        image = bpy.data.images.load(str(tmp_path / f"{name}.png"))
        white = np.reshape(image.pixels[:], (64, 64, 4))[::-1, :, 0] > 130 / 255
        ring = white[beside(2, -2)]
        assert ring.mean() > 0.7 if is_shown else not ring.any(), name


def test_stand_ins_go_with_the_keys_the_object_and_the_water(scene):
    def counts():
        follow_scene(scene)
        return len(bpy.data.objects), len(bpy.data.collections)

    posts = [post(x, 2) for x in range(3)]
    objects, collections = counts()
    water = add_water(scene)
    for each in posts:
        blink(each)
    assert counts() == counts() == (objects + 4, collections + 4)
    posts[0].animation_data_clear()
    bpy.data.objects.remove(posts[1])
    assert counts() == (objects + 1, collections + 2)
    bpy.data.objects.remove(water)
    drop_collections()
    assert counts() == (objects - 1, collections)


@pytest.mark.undo
def test_a_stand_in_that_was_made_between_steps_can_be_undone(scene):
    def shore_is_near():
        bpy.context.scene.frame_set(2)
        water = bpy.data.objects["Water"].evaluated_get(bpy.context.evaluated_depsgraph_get())
        return min(each.vector.x for each in water.data.attributes["rp_water"].data) < 0.1

    scene.objects["Cube"].location.x = 100
    add_water(scene)
    bpy.ops.ed.undo_push()
    blink(post(2, 2))
    bpy.ops.ed.undo_push()
    follow_scene(scene)
    count = len(bpy.data.objects)
    bpy.ops.ed.undo()
    assert not shore_is_near() and len(bpy.data.objects) == count - 2
    bpy.ops.ed.redo()
    assert shore_is_near() and len(bpy.data.objects) == count


def test_open_water_stays_deep_when_its_only_object_is_hidden(scene):
    blink(scene.objects["Cube"])
    water = add_water(scene)
    scene.frame_set(1)
    mesh = water.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    assert {each.vector[:2] for each in mesh.attributes["rp_water"].data} == {(100, 100)}
