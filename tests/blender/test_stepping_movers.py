"""What steps with a character, and what stays on ones because more than it depends on that."""

import bpy
import numpy as np
import pytest
from posing import FRAMES, held, linked, poses, slide, step_sizes

from rushing_place.scene.film.stepping import step_animation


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
