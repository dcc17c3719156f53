"""Characters on twos. Each held frame must show the pose that its drawing had on ones."""

import bpy
import numpy as np
import pytest
from simulated import reopened

from rushing_place.blender.keyframes import keyed_curves, slot_curves
from rushing_place.scene.film.stepping import follow_strips, step_animation
from rushing_place.scene.people.crowd import add_crowd, key_pace
from rushing_place.ui.common.upkeep import prepare_for_use

FRAMES = range(1, 43)


def poses(scene, obj, frames=FRAMES, subframe=0.0):
    found = []
    for frame in frames:
        scene.frame_set(frame, subframe=subframe)
        graph = bpy.context.evaluated_depsgraph_get()
        shown = obj.evaluated_get(graph)
        own = [each.matrix_world.translation[:] for each in graph.object_instances if each.parent]
        corner = shown.data.vertices[0].co[:] if obj.type == "MESH" and not own else (0, 0, 0)
        found.append(np.ravel([shown.matrix_world.translation[:], corner, *own[:40]]))
    return np.array(found)


def held(smooth, step):
    assert np.abs(np.diff(smooth, axis=0)).max() > 0.01
    return pytest.approx(smooth[np.arange(len(smooth)) // step * step], abs=2e-4)


def slide(owner, path="location", index=0, end=12):
    for frame, value in ((1, 0), (end, 1)):
        if index < 0:
            setattr(owner, path, value)
        else:
            getattr(owner, path)[index] = value
        owner.keyframe_insert(path, index=index, frame=frame)


@pytest.mark.parametrize("step", [2, 3])
def test_a_rig_and_its_shape_keys_step_and_the_camera_does_not(scene, step):
    cube, camera = scene.objects["Cube"], scene.camera
    bpy.ops.object.armature_add()
    rig = cube.parent = bpy.context.object
    cube.shape_key_add()
    (smile := cube.shape_key_add()).data[0].co.z += 1
    slide(rig), slide(smile, "value", -1, 30), slide(camera)
    smooth, filmed = poses(scene, cube), poses(scene, camera)
    rig.select_set(False), cube.select_set(True), camera.select_set(True)

    bpy.ops.rushing_place.step_animation(step=4)
    bpy.ops.rushing_place.step_animation(step=step)
    assert poses(scene, cube) == held(smooth, step)
    assert np.array_equal(poses(scene, camera), filmed)

    bpy.ops.rushing_place.step_animation(step=1)
    assert np.array_equal(poses(scene, cube), smooth)
    [bag] = rig.animation_data.action.layers[0].strips[0].channelbags
    assert not bag.fcurves[0].modifiers


@pytest.mark.parametrize("step", [2, 3])
@pytest.mark.parametrize(
    "values",
    [
        {},
        {"scale": 1.5, "repeat": 2},
        {"scale": 12.01 / 11, "repeat": 3},
        {"use_reverse": True, "repeat": 1.5},
        {"repeat": 3, "blend_in": 5, "blend_out": 7},
        {"extrapolation": "NOTHING"},
    ],
)
def test_strips_step_on_the_scenes_frames(scene, values, step):
    cube = scene.objects["Cube"]
    slide(cube)
    action, cube.animation_data.action = cube.animation_data.action, None
    strip = cube.animation_data.nla_tracks.new().strips.new("Slide", 3, action)
    for name, value in values.items():
        setattr(strip, name, value)
    smooth, end = poses(scene, cube), strip.frame_end
    step_animation(scene, [cube], step)
    assert poses(scene, cube) == held(smooth, step)

    strip.frame_start_ui += step
    follow_strips()
    assert poses(scene, cube)[step:] == held(smooth[:-step], step)
    strip.frame_start_ui -= step
    step_animation(scene, [cube], 1)
    assert strip.frame_end == end and not strip.use_animated_time
    assert np.array_equal(poses(scene, cube), smooth)


def test_another_player_of_the_action_stays_on_ones(scene):
    cube = scene.objects["Cube"]
    slide(cube)
    scene.collection.objects.link(twin := cube.copy())
    smooth = poses(scene, twin)
    step_animation(scene, [cube])
    assert poses(scene, cube) == held(smooth, 2)
    assert np.array_equal(poses(scene, twin), smooth)
    step_animation(scene, [cube], 1)
    assert list(bpy.data.actions) == [cube.animation_data.action] == [twin.animation_data.action]


@pytest.mark.parametrize("step", [1, 3])
def test_another_player_of_a_stepped_action_stays_on_twos(scene, step):
    slide(cube := scene.objects["Cube"])
    scene.collection.objects.link(twin := cube.copy())
    smooth = poses(scene, cube)
    step_animation(scene, [cube, twin], 2)
    step_animation(scene, [cube], step)
    assert poses(scene, cube) == held(smooth, step) and poses(scene, twin) == held(smooth, 2)


def test_poses_hold_while_the_shutter_is_open(scene):
    cube = scene.objects["Cube"]
    slide(cube)
    scene.frame_start, scene.render.use_motion_blur = -5, True
    smooth = poses(scene, cube, range(-5, 11))
    step_animation(scene, [cube])
    assert poses(scene, cube, range(-5, 11), 0.25) == held(smooth, 2)
    assert poses(scene, cube, range(-6, 10), 0.75) == held(smooth, 2)


def test_a_crowd_steps_at_a_keyed_pace(scene):
    crowd = add_crowd(scene.collection, count=2)
    key_pace(scene, crowd, {1: 1, 8: 3})
    smooth = poses(scene, crowd, range(1, 10))
    step_animation(scene, [crowd], 3)
    assert poses(scene, crowd, range(1, 10)) == held(smooth, 3)
    step_animation(scene, [crowd], 1)
    assert np.array_equal(poses(scene, crowd, range(1, 10)), smooth)


def test_a_selection_that_does_not_move_is_refused(scene):
    with pytest.raises(RuntimeError, match="has keyframes"):
        bpy.ops.rushing_place.step_animation()


def push_down(obj, start=1):
    action, obj.animation_data.action = obj.animation_data.action, None
    return obj.animation_data.nla_tracks.new().strips.new("Slide", start, action)


def linked(block, path):
    bpy.data.libraries.write(str(path), {block})
    kind, name = {"OBJECT": "objects", "COLLECTION": "collections"}[block.id_type], block.name
    bpy.data.batch_remove([*getattr(block, "objects", ()), block])
    with bpy.data.libraries.load(str(path), link=True) as (_, wanted):
        setattr(wanted, kind, [name])
    return getattr(wanted, kind)[0]


@pytest.fixture
def override(scene, tmp_path):
    """Of a cube with two tracks, one of which has two strips and a keyed influence."""
    slide(cube := scene.objects["Cube"])
    first = push_down(cube, 3)
    first.scale, first.action_frame_end = 0.5, 9
    second = cube.animation_data.nla_tracks[0].strips.new("Back", 13, first.action)
    second.use_reverse, second.repeat = True, 2
    slide(cube)
    added = push_down(cube, 5)
    added.blend_type, added.use_animated_influence = "ADD", True
    slide(added, "influence", -1, 14)
    local = linked(cube, tmp_path / "cast.blend").override_create()
    local.override_library.is_system_override = True
    scene.collection.objects.link(local)
    return local


def test_a_librarys_strips_stay_stepped_in_a_saved_shot(scene, override, tmp_path):
    smooth = poses(scene, override)
    for step in (2, 3, 1):
        step_animation(scene, [scene.objects["Cube"]], step)
        scene = reopened(tmp_path / "shot.blend")
        assert poses(scene, scene.objects["Cube"]) == held(smooth, step)
    assert [each.mute for each in scene.objects["Cube"].animation_data.nla_tracks] == [False] * 2


def test_ones_keeps_the_edited_copy_of_a_librarys_track(scene, override):
    step_animation(scene, [override], 2)
    override.animation_data.nla_tracks[-1].strips[0].use_reverse = True
    step_animation(scene, [override], 1)
    assert [each.mute for each in override.animation_data.nla_tracks] == [True] * 2 + [False] * 2


def test_ones_thaws_a_librarys_strips_that_lost_their_steps(scene, override, tmp_path):
    override.override_library.is_system_override = False
    smooth, strip = poses(scene, override), override.animation_data.nla_tracks[0].strips[1]
    strip.use_animated_time, strip.frame_end_raw = True, strip.frame_end + 1
    scene = reopened(tmp_path / "shot.blend")
    step_animation(scene, [scene.objects["Cube"]], 1)
    scene = reopened(tmp_path / "shot.blend")
    assert np.array_equal(poses(scene, scene.objects["Cube"]), smooth)


def test_a_stepped_action_can_be_made_cyclic(scene):
    slide(cube := scene.objects["Cube"], end=13)
    lap = poses(scene, cube, range(1, 13))
    step_animation(scene, [cube])
    area = bpy.context.window.screen.areas[0]
    area.type = "GRAPH_EDITOR"
    with bpy.context.temp_override(area=area, region=area.regions[-1]):
        bpy.ops.graph.extrapolation_type(type="MAKE_CYCLIC")
    prepare_for_use()
    [curve] = keyed_curves(cube)
    assert [each.type for each in curve.modifiers if each.is_valid] == ["CYCLES", "STEPPED"]
    second = poses(scene, cube, range(15, 25))
    assert np.array_equal(second, poses(scene, cube, range(3, 13)))
    assert np.array_equal(second[::2], second[1::2]) and np.ptp(second) > np.ptp(lap[:, 0]) / 2


@pytest.mark.parametrize("step", [1, 3])
@pytest.mark.parametrize("move", ["push down", "switch"])
def test_steps_come_off_an_action_that_is_no_longer_active(scene, move, step):
    slide(cube := scene.objects["Cube"])
    smooth, action = poses(scene, cube), cube.animation_data.action
    slide(lamp := scene.objects["Light"])
    step_animation(scene, [cube, lamp], 2)
    [lamps], lamp.animation_data.action = keyed_curves(lamp), None
    if move == "push down":
        push_down(cube)
    else:
        cube.animation_data.action = None
        slide(cube, index=1)
        cube.location.y = 0
    step_animation(scene, [cube], step)
    if move == "switch":
        cube.animation_data.action, cube.location.y = action, 0
    assert poses(scene, cube) == held(smooth, step) and lamps.modifiers[0].frame_step == 2


def moved_by(scene, way):
    """The selection, and what moves it."""
    cube = scene.objects["Cube"]
    bpy.ops.object.armature_add()
    slide(mover := bpy.context.object)
    if way == "parent":
        mover = bpy.data.objects.new("Mover", None)
        scene.collection.objects.link(mover)
        slide(mover)
        cube.parent = mover
    elif way == "retarget":
        cube.constraints.new("COPY_TRANSFORMS").target = mover
    else:
        mover, cube = cube, bpy.data.objects.new("Instance", None)
        slide(mover)
        mover.users_collection[0].objects.unlink(mover)
        cube.instance_type, cube.instance_collection = "COLLECTION", bpy.data.collections.new("Set")
        cube.instance_collection.objects.link(mover)
        scene.collection.objects.link(cube)
    return cube, mover


@pytest.mark.parametrize("way", ["parent", "retarget", "instance"])
def test_what_moves_only_the_character_steps_and_what_moves_more_is_named(scene, way):
    chosen, mover = moved_by(scene, way)
    smooth = poses(scene, chosen)
    assert step_animation(scene, [chosen]).on_ones == []
    assert poses(scene, chosen) == held(smooth, 2)
    step_animation(scene, [chosen], 1)
    scene.collection.objects.link(other := chosen.copy())
    smooth = poses(scene, other)
    assert np.ptp(smooth, axis=0).max() > 0.9
    assert step_animation(scene, [chosen]).on_ones == [mover]
    assert np.array_equal(poses(scene, other), smooth)


def test_a_linked_character_in_an_instance_is_named(scene, tmp_path):
    chosen, _ = moved_by(scene, "instance")
    chosen.instance_collection = linked(chosen.instance_collection, tmp_path / "cast.blend")
    bpy.ops.object.select_all(action="DESELECT")
    chosen.select_set(True)
    with pytest.raises(RuntimeError, match=r"'Cube' moves the selection .* it is linked"):
        bpy.ops.rushing_place.step_animation()


def step_sizes(action):
    curves = slot_curves(action, action.slots[0])
    return [modifier.frame_step for curve in curves for modifier in curve.modifiers]


@pytest.mark.parametrize("name", ["Other", "Cube"])
def test_a_renamed_characters_idle_action_follows_only_that_character(scene, name):
    slide(hero := scene.objects["Cube"])
    hero.name, first = "Hero", hero.animation_data.action
    step_animation(scene, [hero])
    hero.animation_data.action = None
    slide(hero)
    (other := scene.objects["Light"]).name = name
    slide(other)
    for step in (3, 1):
        step_animation(scene, [other], step)
        assert step_sizes(first) == [2]
    other.name = "Other"
    other.animation_data_clear()
    step_animation(scene, [hero], 1)
    assert step_sizes(first) == []


def test_a_stashed_action_keeps_in_step(scene):
    slide(cube := scene.objects["Cube"])
    step_animation(scene, [cube])
    first = push_down(cube).action
    cube.animation_data.nla_tracks[0].mute = True
    slide(cube)
    for step, sizes in ((2, [2]), (3, [3]), (1, [])):
        step_animation(scene, [cube], step)
        assert step_sizes(first) == sizes


@pytest.mark.parametrize("user", ["camera's driver", "nodes", "scene"])
def test_a_mover_that_something_else_uses_stays_on_ones(scene, user):
    chosen, mover = moved_by(scene, "parent" if user == "camera's driver" else "instance")
    if user == "scene":
        bpy.data.scenes.new("Other").collection.children.link(chosen.instance_collection)
    elif user == "nodes":
        bpy.ops.mesh.primitive_plane_add()
        tree = bpy.data.node_groups.new("Flock", "GeometryNodeTree")
        info = tree.nodes.new("GeometryNodeCollectionInfo")
        info.inputs[0].default_value = chosen.instance_collection
        bpy.context.object.modifiers.new("Flock", "NODES").node_group = tree
    else:
        scene.camera.driver_add("location", 1).driver.variables.new().targets[0].id = mover
    assert step_animation(scene, [chosen]).on_ones == [mover]
    assert step_sizes(mover.animation_data.action) == []


def test_ones_on_a_prop_in_a_socket_leaves_the_character_stepped(scene):
    prop, socket = moved_by(scene, "parent")
    slide(prop)
    socket.parent = rig = scene.objects["Armature"]
    step_animation(scene, [rig])
    step_animation(scene, [prop], 1)
    assert [step_sizes(each.animation_data.action) for each in (rig, prop)] == [[2], []]


def test_a_child_changes_only_the_steps_that_it_gave_its_parent(scene):
    child, parent = moved_by(scene, "parent")
    for step, sizes in ((2, [2]), (3, [3]), (1, [])):
        assert step_animation(scene, [child], step).kept == []
        assert step_sizes(parent.animation_data.action) == sizes
    step_animation(scene, [parent])
    for step, kept in ((2, []), (3, [parent]), (1, [parent])):
        assert step_animation(scene, [child], step).kept == kept
        assert step_sizes(parent.animation_data.action) == [2]


@pytest.mark.parametrize("way", ["tracks", "its rig copies", "is cut to"])
def test_an_empty_that_guides_a_character_and_a_camera_stays_on_ones(scene, way):
    cube, camera = scene.objects["Cube"], scene.camera
    guide, rig = (bpy.data.objects.new(name, None) for name in ("Guide", "Rig"))
    for each in (guide, rig):
        scene.collection.objects.link(each)
    slide(guide)
    slide(cube, index=1)
    cube.constraints.new("TRACK_TO").target = guide
    if way == "tracks":
        camera.constraints.new("TRACK_TO").target = guide
    elif way == "its rig copies":
        camera.parent, rig.constraints.new("COPY_LOCATION").target = rig, guide
    else:
        second = scene.timeline_markers.new("Cut", frame=90).camera = camera.copy()
        scene.collection.objects.link(second)
        second.parent = guide
    smooth = poses(scene, guide)
    assert step_animation(scene, [cube], 2).on_ones == [guide]
    assert np.array_equal(poses(scene, guide), smooth)


def test_a_camera_that_tracks_a_character_does_not_keep_its_guides_on_ones(scene):
    cube, guide = scene.objects["Cube"], bpy.data.objects.new("Guide", None)
    scene.collection.objects.link(guide)
    slide(guide)
    cube.constraints.new("COPY_LOCATION").target = guide
    scene.camera.constraints.new("TRACK_TO").target = cube
    smooth = poses(scene, cube)
    step_animation(scene, [cube], 2)
    assert poses(scene, cube) == held(smooth, 2)


def values_of(scene, owner, name):
    found = []
    for frame in FRAMES:
        scene.frame_set(frame)
        found.append([getattr(owner, name)])
    return np.array(found)


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_keyed_material_steps_unless_something_else_has_it(scene, is_shared):
    cube = scene.objects["Cube"]
    socket = cube.active_material.node_tree.nodes["Principled BSDF"].inputs["Roughness"]
    slide(socket, "default_value", -1)
    if is_shared:
        scene.collection.objects.link(cube.copy())
    smooth = values_of(scene, socket, "default_value")
    assert step_animation(scene, [cube], 2).parts == [cube] * (not is_shared)
    assert values_of(scene, socket, "default_value") == held(smooth, 1 if is_shared else 2)
    step_animation(scene, [cube], 1)
    assert values_of(scene, socket, "default_value") == held(smooth, 1)


def test_an_empty_that_drives_a_shape_key_steps(scene):
    cube, control = scene.objects["Cube"], bpy.data.objects.new("Smile", None)
    scene.collection.objects.link(control)
    slide(control)
    key = [cube.shape_key_add(), cube.shape_key_add()][1]
    driver = key.driver_add("value").driver
    driver.type, target = "SUM", driver.variables.new().targets[0]
    target.id, target.data_path = control, "location[0]"
    smooth = values_of(scene, key, "value")
    step_animation(scene, [cube], 2)
    assert values_of(scene, key, "value") == held(smooth, 2)
