"""Soft cards are picked out by their objects where that is the same, and else by materials."""

import bpy
import pytest
from pass_stage import card, daylit, rendered
from test_passes_paid_for import mattes_on, set_by_modifier
from test_seen_through import BLUSH, only_value, textured

from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.look import Look, Step
from rushing_place.scene.compositing.host_tree import look_tree
from rushing_place.scene.compositing.survey import survey
from rushing_place.scene.look import apply_look


@pytest.fixture
def blush(scene):
    daylit(scene, (32, 32))
    card(0, size=(8, 8)).name = "Wall"
    return textured(card(0, size=(4, 4), z=-7), BLUSH)


def as_it_is(blush):
    pass


def smoothed(blush):
    bpy.ops.object.shade_auto_smooth()


def instanced(blush):
    held = bpy.data.collections.new("Held")
    blush.users_collection[0].objects.unlink(blush)
    held.objects.link(blush)
    bpy.ops.object.collection_instance_add(collection=held.name)


def shown_later(blush):
    bpy.context.scene.collection.objects.link(twin := blush.copy())
    twin.location.x = 20
    for frame, is_hidden in ((2, False), (1, True)):
        blush.hide_render = is_hidden
        blush.keyframe_insert("hide_render", frame=frame)
    apply_look(bpy.context.scene, Look.of(Step.of("outline")))
    assert blush.name in survey(bpy.context.scene).sights.cards.faint
    bpy.context.scene.frame_set(2)


def with_a_solid_slot(blush):
    blush.data.materials.append(bpy.data.objects["Wall"].active_material)


def copied_by_nodes(blush):
    blush.hide_render, host = True, card(0, z=0)
    group = bpy.data.node_groups.new("Copy", "GeometryNodeTree")
    group.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    builder = TreeBuilder(group)
    info = builder.add("GeometryNodeObjectInfo", {0: blush}, transform_space="RELATIVE")
    builder.add("NodeGroupOutput", {0: info.outputs["Geometry"]})
    host.modifiers.new("Copy", "NODES").node_group = group


def set_on_another(blush):
    blush.location.x, other = 20, card(0, size=(4, 4), z=-7)
    other.active_material = blush.active_material
    set_by_modifier(other)


def very_many(blush):
    for index in range(32):
        bpy.context.scene.collection.objects.link(twin := blush.copy())
        twin.location.x = 20 + index


@pytest.mark.parametrize(
    ("change", "mattes"),
    [
        *((each, {"object"}) for each in (as_it_is, smoothed, instanced, shown_later)),
        *(
            (each, {"object", "material"})
            for each in (with_a_solid_slot, copied_by_nodes, set_on_another, very_many)
        ),
    ],
)
def test_a_blush_leaves_no_specks_and_needs_materials_only_if_it_is_mixed(
    scene, blush, change, mattes
):
    change(blush)
    depth, numbers = rendered(scene, "depth", "object_id")
    assert mattes_on(scene) == mattes
    assert depth == pytest.approx(10, abs=0.01) and only_value(numbers[..., 1]) > 0.99


def test_the_pick_follows_a_new_name_and_a_new_slot(scene, blush):
    def pick_after_update():
        bpy.context.view_layer.update()
        [matte] = [each for each in look_tree(scene).nodes if "Cryptomatte" in each.bl_idname]
        return matte.layer_name.partition(".")[2], matte.matte_id

    apply_look(scene, Look.of(Step.of("outline")))
    blush.name = blush.active_material.name = "Cheek"
    assert pick_after_update() == ("CryptoObject", "Cheek")
    with_a_solid_slot(blush)
    assert pick_after_update() == ("CryptoMaterial", "Cheek")
