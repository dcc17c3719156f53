"""A water looks at all that can reach it on any frame. Changes to the rest cost it nothing."""

import bpy
import numpy as np
import pytest
from stock import run_in_stock_blender

from rushing_place.blender.inputs import field_named
from rushing_place.scene.elements.water import add_water
from rushing_place.scene.elements.water_shore import follow_scene, shore_of
from rushing_place.scene.people.mannequin import add_mannequin


def listed(scene, water):
    follow_scene(scene)
    return getattr(*field_named(shore_of(water), "shore")).objects.keys()


def keyed(owner, path, first, last):
    for frame, value in ((1, first), (10, last)):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)
    bpy.context.scene.frame_set(1)


def parent_of(obj, location):
    parent = bpy.data.objects.new("Parent", None)
    bpy.context.scene.collection.objects.link(parent)
    parent.location, obj.parent = location, parent
    obj.location -= parent.location
    return parent


def slides(cube, x):
    keyed(cube, "location", (100, 0, 0), (x, 0, 0))


def is_carried(cube, x):
    parent = parent_of(cube, (100, 0, 0))
    parent_of(parent, (100, 0, 0)).rotation_euler.z = np.pi
    keyed(parent, "location", (0, 0, 0), (100 - x, 0, 0))


def swings(cube, x):
    keyed(parent_of(cube, (50 + x / 2, 0, 0)), "rotation_euler", (0, 0, 0), (0, 0, np.pi))


def grows(cube, x):
    keyed(cube, "scale", (1, 1, 1), (100 - x,) * 3)


def is_instanced(cube, x):
    slides(cube, x)
    collection = bpy.data.collections.new("Props")
    collection.objects.link(inner := cube.copy())
    inner.name = "Inner"
    bpy.data.objects.remove(cube)
    instance = bpy.data.objects.new("Cube", None)
    instance.instance_type, instance.instance_collection = "COLLECTION", collection
    bpy.context.scene.collection.objects.link(instance)


def is_skinned(cube, x):
    rig = add_mannequin(bpy.context.scene.collection)
    bpy.data.batch_remove(rig.children)
    rig.location.x, root = 100, rig.pose.bones[0]
    cube.vertex_groups.new(name=root.name).add(range(8), 1, "REPLACE")
    cube.modifiers.new("Armature", "ARMATURE").object = rig
    keyed(root, "location", (0, 0, 0), (x - 100, 0, 0))


@pytest.mark.parametrize("move", [slides, is_carried, swings, grows, is_instanced, is_skinned])
@pytest.mark.parametrize(("x", "expected"), [(0, ["Cube"]), (80, [])])
def test_an_animated_object_is_listed_only_if_it_can_get_there(scene, move, x, expected):
    scene.objects["Cube"].location.x = 100
    move(scene.objects["Cube"], x)
    assert listed(scene, add_water(scene)) == expected


@pytest.mark.parametrize(
    "free",
    [
        lambda cube: cube.constraints.new("COPY_LOCATION"),
        lambda cube: cube.driver_add("location", 1),
        lambda cube: cube.modifiers.new("Cloth", "CLOTH"),
        lambda cube: cube.animation_data_create().nla_tracks.new(),
    ],
)
def test_what_may_go_anywhere_is_listed(scene, free):
    scene.objects["Cube"].location.x = 100
    water = add_water(scene)
    assert listed(scene, water) == []
    free(scene.objects["Cube"])
    assert listed(scene, water) == ["Cube"]


def test_a_rising_water_lists_what_it_will_reach(scene):
    scene.objects["Cube"].location.z = 30
    water = add_water(scene)
    assert listed(scene, water) == []
    keyed(water, "location", (0, 0, 0), (0, 0, 30))
    assert listed(scene, water) == ["Cube"]


def test_moving_a_far_object_does_not_have_the_water_evaluated(scene):
    cube, updated = scene.objects["Cube"], []

    def note(_, depsgraph):
        updated.extend(each.id.name for each in depsgraph.updates)

    for x, expected in ((100, False), (5, True)):
        cube.location.x = x
        water = scene.objects.get("Water") or add_water(scene)
        follow_scene(scene)
        bpy.context.view_layer.update()
        bpy.app.handlers.depsgraph_update_post.append(note)
        cube.location.x += 1
        bpy.context.view_layer.update()
        bpy.app.handlers.depsgraph_update_post.remove(note)
        assert "Cube" in updated and (water.name in updated) == expected


ON_A_FARM = """
import sys
import bpy

bpy.ops.wm.open_mainfile(filepath=sys.argv[-1])
for frame, distance in ((10, 0), (1, 100)):
    bpy.context.scene.frame_set(frame)
    mesh = bpy.data.objects["Water"].evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    nearest = min(each.vector.x for each in mesh.attributes["rp_water"].data)
    assert abs(nearest - distance) < 0.1, (frame, nearest)
"""


def test_an_object_keyed_into_the_water_has_a_shore_without_the_extension(scene, tmp_path):
    scene.objects["Cube"].location.x = 100
    add_water(scene)
    slides(scene.objects["Cube"], 0)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "lake.blend"))
    run_in_stock_blender(ON_A_FARM, str(tmp_path / "lake.blend"))
