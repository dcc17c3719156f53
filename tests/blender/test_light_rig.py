"""The rig and the chosen lamps, as materials are told of them."""

import bpy
import numpy as np
import pytest
from lit_stages import floor, lamp, mean_light, published
from mathutils import Vector

from rushing_place.scene.library import node_group
from rushing_place.scene.lighting.lamps import chosen_lamps
from rushing_place.scene.lighting.rig import rig_lights

ops = bpy.ops.rushing_place


@pytest.fixture
def key(scene):
    ops.add_light_rig()
    return rig_lights(scene)["key"]


def test_key_and_fill_stand_either_side_of_the_camera_and_the_rim_behind(scene):
    centre = bpy.data.objects["Cube"].location = Vector((30, -5, 2))
    ops.add_light_rig()
    view = (scene.camera.location - centre).xy
    angles = {
        slot: np.degrees(view.angle_signed((light.matrix_world.translation - centre).xy))
        for slot, light in rig_lights(scene).items()
    }
    assert 20 < angles["key"] < 70 and -80 < angles["fill"] < -20 and abs(angles["rim"]) > 135


def test_subjects_of_any_size_are_lit_alike_by_one_rig(scene):
    subject, seen = floor(scene), []
    for size in (1, 40):
        subject.scale = [size] * 3
        scene.camera.data.ortho_scale = 4 * size
        ops.add_light_rig()
        seen.append(mean_light(scene))
    assert seen[0] == pytest.approx(seen[1], abs=0.03) and seen[0].min() > 0.7
    assert len([each for each in scene.objects if each.type == "LIGHT"]) == 3


def test_materials_follow_a_light_that_is_renamed_parented_and_keyed(scene, key):
    key.name = 'The "sun"'
    key.parent.keyframe_insert("location", frame=1)
    start = published(scene, "key_position")
    key.parent.location.x += 3
    key.parent.keyframe_insert("location", frame=5)
    scene.frame_set(5)
    assert published(scene, "key_position") - start == pytest.approx((3, 0, 0), abs=1e-4)
    key.data.color, key.data.energy, key.data.exposure = (1, 0.5, 0), 10, 1
    assert published(scene, "key_light") == pytest.approx((20, 10, 0))


@pytest.mark.parametrize("how", ["hidden", "collection hidden", "excluded", "deleted"])
def test_a_light_that_renders_nothing_gives_materials_nothing(scene, key, how):
    collection = bpy.data.collections["Collection"]
    scene.collection.objects.unlink(key)
    collection.objects.link(key)
    assert published(scene, "key_light").min() > 100
    key.hide_render, collection.hide_render = how == "hidden", how == "collection hidden"
    scene.view_layers[0].layer_collection.children[0].exclude = how == "excluded"
    if how == "deleted":
        bpy.data.objects.remove(key)
    scene.view_layers[0].update()
    assert not published(scene, "key_light").any()
    assert published(scene, "fill_light").min() > 100


def test_a_second_click_brings_back_a_deleted_light_and_removal_leaves_nothing(scene, key):
    bpy.data.objects.remove(key)
    scene.view_layers[0].update()
    ops.add_light_rig()
    assert published(scene, "key_light").min() > 100 and len(scene.objects) == 7
    ops.remove_light_rig()
    assert len(scene.objects) == 3 and not scene.animation_data.drivers
    assert not [name for name in dict(scene.items()) if name.startswith("rp_")]


def test_a_full_copy_of_the_scene_follows_its_own_lights(scene, key):
    bpy.ops.scene.new(type="FULL_COPY")
    copy = bpy.context.scene
    rig_lights(copy)["key"].data.energy = 0
    assert not published(copy, "key_light").any() and published(scene, "key_light").all()


@pytest.mark.parametrize(
    ("kind", "energy", "turn"),
    [("POINT", 200, 0), ("SUN", 2, 0), ("AREA", 50, 1), ("SPOT", 200, 0), ("SPOT", 200, 1)],
)
def test_a_chosen_lamp_of_any_type_stands_for_the_light_that_it_gives(scene, kind, energy, turn):
    tree = floor(scene, width=0.1).active_material.node_tree
    lamp(kind, (0, 0, 4), energy).rotation_euler.x = turn
    ops.choose_lamps()
    real = mean_light(scene)
    told = tree.nodes.new("ShaderNodeGroup")
    told.node_tree = node_group("chosen_lamps")
    glow = tree.nodes.new("ShaderNodeEmission")
    glow.inputs["Strength"].default_value = (
        2 * np.pi * published(scene, "lamp_1_position")[2]
    ) ** -2
    tree.links.new(told.outputs["Lamp 1 Light"], glow.inputs["Color"])
    tree.links.new(glow.outputs[0], tree.nodes["Material Output"].inputs[0])
    assert mean_light(scene) == pytest.approx(real, abs=0.02)


def test_a_fifth_lamp_is_refused_and_the_choice_stays(scene):
    first = lamp("POINT", (0, 0, 1), 5)
    ops.choose_lamps()
    for _ in range(3):
        lamp("SPOT", (0, 0, 1), 5)
    bpy.ops.object.select_all(action="SELECT")
    with pytest.raises(RuntimeError, match="4 lamps, and 5 are selected"):
        ops.choose_lamps()
    assert chosen_lamps(scene) == [first]
