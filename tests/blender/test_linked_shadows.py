"""Linked objects take no marks, and still cast true shadows on cel in Cycles."""

import bpy
import numpy as np
import pytest
from casters import key
from mathutils import Vector
from shadow_stage import (
    CELL,
    card,
    linked,
    reopened_with_no_extension,
    set_stage,
    shadows,
    shares,
    wrong_cards,
)

from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.sight.marking import keep_marks
from rushing_place.scene.sight.openings import MOST_TEXTURES
from scripts.testbed.doll import cut_out, plain
from scripts.testbed.rendering import render


def test_linked_objects_that_are_hidden_instanced_or_scattered(scene, ground, tmp_path):
    leaf, props = cut_out("Leaf", (0, 1, 0)), bpy.data.collections.new("Props")
    cards = [card(index, None if index == 0 else leaf) for index in range(6)]
    cards[0].visible_shadow = False
    key(cards[1], "hide_render", False, True)
    bpy.ops.object.light_add(type="POINT", location=(0, 0, 0.2))
    for obj in (cards.pop(), bpy.context.object):
        obj.users_collection[0].objects.unlink(obj)
        props.objects.link(obj)
    props.instance_offset.x = 1
    bpy.ops.object.collection_instance_add(collection="Props", location=(1, 0, 0))
    *placed, grain, instance = linked([*cards, bpy.context.object], "objects", tmp_path / "a.blend")
    for obj in (*placed[:3], instance):
        scene.collection.objects.link(obj)
    hidden = bpy.data.collections.new("Hidden")
    hidden.objects.link(placed[3])
    scene.collection.children.link(hidden)
    scene.view_layers[0].layer_collection.children["Hidden"].exclude = True
    card(4)
    bpy.ops.node.new_geometry_nodes_modifier()
    builder = TreeBuilder(bpy.context.object.modifiers[0].node_group)
    info = builder.add("GeometryNodeObjectInfo", {0: grain, 1: True})
    builder.feed(builder.tree.nodes["Group Output"].inputs[0], info.outputs["Geometry"])
    true, names = shadows(scene, (1, 2)), set(bpy.data.objects.keys())
    assert np.flatnonzero(true[1].any(axis=1)).tolist() == [2, 4, 5]
    assign_material(scene, [ground], "cel")
    assert wrong_cards(shadows(scene, (1, 2)), true) == [] and not keep_marks()
    revert_material([ground])
    assert set(bpy.data.objects.keys()) == names
    assert not [each for each in bpy.data.all_ids if each.name.startswith(".RP")]


def veil(index):
    return card(index, plain("Veil", (0, 1, 0), 0.6))


def place_linked(scene, objects, path):
    held = bpy.data.collections.new(f'The "{path.stem}"')
    scene.collection.children.link(held)
    for obj in linked(objects, "objects", path):
        held.objects.link(obj)
    return held


def test_what_is_not_rendered_casts_nothing(scene, ground, tmp_path):
    card(14)
    veils = [veil(index) for index in range(6)]
    veils[0].hide_render = True
    key(veils[1], "hide_render", False, True)
    place_linked(scene, veils[:2], tmp_path / "shown.blend")
    place_linked(scene, veils[2:3], tmp_path / "hidden.blend").hide_render = True
    layers = scene.view_layers[0], scene.view_layers.new("Second")
    for obj, excluding in ((veils[3], layers), (veils[4], layers[:1]), (veils[5], layers[1:])):
        held = place_linked(scene, [obj], tmp_path / f"{obj.name}.blend")
        for layer in excluding:
            layer.layer_collection.children[held.name].exclude = True
    assign_material(scene, [ground], "cel-body")
    scene = reopened_with_no_extension(tmp_path / "shot.blend")
    assert shares(scene, 6) == pytest.approx([0, 0.6, 0, 0, 0, 0.6], abs=0.04)
    scene.frame_set(2)
    scene.view_layers[0].use = False
    assert shares(scene, 6) == pytest.approx([0, 0, 0, 0, 0.6, 0], abs=0.04)


def test_only_rays_in_cycles_see_the_stand_in(scene, ground, tmp_path):
    card(14)
    place_linked(scene, [veil(0), card(5, cut_out("Leaf", (0, 1, 0)))], tmp_path / "a.blend")
    scene.render.engine, scene.render.use_freestyle = "BLENDER_WORKBENCH", True
    (lines,) = scene.view_layers[0].freestyle_settings.linesets
    lines.linestyle.color = (1, 0, 0)
    assign_material(scene, [ground], "cel-body")
    assert not keep_marks()
    scene = reopened_with_no_extension(tmp_path / "shot.blend")
    scene.render.engine = "CYCLES"
    assert shares(scene, 1) == pytest.approx([0.6], abs=0.04)
    stand_in, scene.camera.location.z = bpy.data.objects["RP Linked Shadows"], 4
    assert stand_in.lineart.usage == "EXCLUDE"
    scene.view_layers[0].layer_collection.children['The "a"'].exclude = True
    tones = render(scene).astype(int)
    is_line = tones[..., 0] > tones[..., 1] + 60
    assert is_line[CELL * 2 :].any() and not is_line[: CELL * 2].any()
    stand_in.hide_viewport = False  # So that its driver runs. Other engines are slow to start.
    for engine in ("BLENDER_WORKBENCH", "CYCLES", "BLENDER_EEVEE"):
        scene.render.engine = engine
        evaluated = stand_in.evaluated_get(bpy.context.evaluated_depsgraph_get())
        assert evaluated.hide_render == (engine != "CYCLES")


def test_many_share_one_shell_and_an_edit_rebuilds_little(scene, ground, tmp_path):
    leaf = card(0, cut_out("Leaf", (0, 1, 0)))
    leaves = [leaf, *(leaf.copy() for _ in range(99))]
    for index, obj in enumerate(leaves):
        obj.location += Vector((index % 4 * 3, index // 4 % 4 * 3, 0 if index < 16 else -3))
        obj.rotation_euler.x, obj.scale.y = index / 200, 0.8 + index / 400
        scene.collection.objects.link(obj) if index else None
    scene.view_layers[0].update()
    held = place_linked(scene, leaves, tmp_path / "a.blend")
    true = shadows(scene)
    assign_material(scene, [ground], "cel")
    assert true.any(axis=2).all() and wrong_cards(shadows(scene), true) == []
    bpy.data.objects["RP Linked Shadows"].hide_viewport = False
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    halves = [each.object.data.as_pointer() for each in instances if each.is_instance]
    assert len(halves) == 200 and len(set(halves)) == 2
    before = set(bpy.data.node_groups.keys())
    held.objects.unlink(held.objects[0])
    assert keep_marks()
    assert sum(len(each.nodes) for each in bpy.data.node_groups if each.name not in before) < 60


def test_marks_from_another_file_mean_nothing_here(scene, tmp_path):
    def add_leaves(last_alpha):
        for index in range(MOST_TEXTURES + 1):
            obj = card(MOST_TEXTURES - index, cut_out("Leaf", (0, 1, 0)))
        image = obj.active_material.node_tree.nodes["Image Texture"].image
        image.pixels = (np.reshape(image.pixels[:], (-1, 4)) * (1, 1, 1, last_alpha)).ravel()
        image.pack()
        return obj

    assign_material(scene, [set_stage(scene)], "cel-body")
    name = add_leaves(1).name
    keep_marks()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"), copy=True)
    bpy.data.batch_remove([each for each in scene.objects if each.location.z == 2])
    card(14)
    add_leaves(0).location.y += 6
    with bpy.data.libraries.load(str(tmp_path / "a.blend"), link=True) as (_, wanted):
        wanted.objects = [name]
    scene.collection.objects.link(*wanted.objects)
    assert shares(scene, 1) == pytest.approx([1], abs=0.04)
