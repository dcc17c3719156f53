"""Restyling and outlining what real scenes hold: scatters, instancers, fog and tuned materials."""

import dataclasses

import bpy
import numpy as np
import pytest
from stages import stage
from test_material_assigning import BLUE, RED, UNSHADED, slots

from rushing_place.blender.keyframes import keyed_curves
from rushing_place.blender.tree_builder import TreeBuilder, new_modifier_tree
from rushing_place.errors import UserError
from rushing_place.scene.canvas.paintable import is_paintable, make_paintable, revert_paintable
from rushing_place.scene.elements.look_through import add_look_through, remove_look_through
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.outlines.hull import add_outline, outline_each
from rushing_place.scene.surfaces.held_materials import shown_materials
from rushing_place.scene.surfaces.records import is_mixed, is_styled, source_of
from rushing_place.scene.surfaces.shading import active_style, styled_node
from rushing_place.ui.common.upkeep import prepare_for_use
from scripts.testbed.rendering import linear, render

ops = bpy.ops.rushing_place
GREEN, GREY = (0.1, 0.6, 0.1), (0.8, 0.8, 0.8)


@pytest.fixture(autouse=True)
def _staged(scene):
    stage(scene, (48, 16), ortho=6)


def coloured(colour):
    material = bpy.data.materials.new("Colour")
    material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (*colour, 1)
    return material


def square(x, *materials, y=0, size=1.5):
    bpy.ops.mesh.primitive_plane_add(size=size, location=(x, y, -10))
    for each in materials:
        bpy.context.object.data.materials.append(each)
    return bpy.context.object


def scattering(ground, plant):
    """One copy, two metres to the right."""
    builder = TreeBuilder(new_modifier_tree("Scatter"))
    copy = builder.add("GeometryNodeObjectInfo", {0: plant, "As Instance": True})
    wires = {0: copy.outputs["Geometry"], "Translation": (2, 0, 0)}
    joined = builder.add("GeometryNodeJoinGeometry", {0: builder.add("NodeGroupInput").outputs[0]})
    builder.feed(joined.inputs[0], builder.add("GeometryNodeTransform", wires).outputs[0])
    builder.add("NodeGroupOutput", {0: joined.outputs[0]})
    ground.modifiers.new("Scatter", "NODES").node_group = builder.tree


def instance_of(*members):
    collection = bpy.data.collections.new("Kit")
    for each in members:
        each.users_collection[0].objects.unlink(each)
        collection.objects.link(each)
    bpy.ops.object.collection_instance_add(collection="Kit", location=(0, 0, 0))
    return bpy.context.object


def wearing(obj, material):
    obj.material_slots[0].link = "OBJECT"
    obj.material_slots[0].material = material
    return obj


def colours_at(scene, *places):
    row = linear(render(scene)[8, :, :3] / 255)
    return np.array([row[24 + 8 * x] for x in places])


def assert_colours(scene, *colours):
    expected = pytest.approx(np.array(colours), abs=0.02)
    assert colours_at(scene, *range(0, 2 * len(colours), 2)) == expected


@pytest.mark.parametrize("count", [0, 1, 3])
@pytest.mark.parametrize("was_styled", [True, False])
def test_what_a_ground_scatters_keeps_its_colour(scene, count, was_styled):
    ground = square(0, *[coloured(RED)] * count)
    before = slots(ground)
    if was_styled:
        assign_material(scene, [ground], "cel")
    scattering(ground, square(0, coloured(BLUE), y=9))
    assign_material(scene, [ground], UNSHADED)
    assert_colours(scene, RED if count else GREY, BLUE)
    assert ground.active_material in shown_materials(ground) and styled_node(ground.active_material)
    revert_material([ground])
    assert slots(ground) == before and len(ground.modifiers) == 1
    assert not any(map(is_styled, bpy.data.materials))


@pytest.mark.parametrize("is_painted_first", [True, False])
def test_a_scattering_ground_has_both_style_and_paint_and_loses_each_alone(scene, is_painted_first):
    ground = square(0, coloured(RED))
    scattering(ground, square(0, coloured(BLUE), y=9))
    ops.add_canvas()
    canvas = bpy.context.object
    steps = [
        lambda: assign_material(scene, [ground], UNSHADED),
        lambda: make_paintable(scene, canvas, [ground], "HIDE"),
    ]
    for step in steps[:: -1 if is_painted_first else 1]:
        step()

    def states():
        return {(is_mixed(each), is_styled(source_of(each))) for each in shown_materials(ground)}

    assert states() == {(True, True)}
    assert_colours(scene, RED, BLUE)
    revert_material([ground])
    assert states() == {(True, False)}
    assign_material(scene, [ground], UNSHADED)
    revert_paintable([ground])
    assert states() == {(False, True)}


def test_a_scatter_that_is_off_in_the_viewport_keeps_its_colour_and_its_paint(scene):
    ground = square(0, coloured(RED))
    scattering(ground, square(0, coloured(BLUE), y=9))
    ground.modifiers[0].show_viewport = False
    assign_material(scene, [ground], UNSHADED)
    assert_colours(scene, RED, BLUE)
    ops.add_canvas()
    make_paintable(scene, bpy.context.object, [ground], "REVEAL")
    ground.modifiers[0].show_render = False
    revert_material([ground])
    ground.modifiers[0].show_render = True
    scene.render.film_transparent = True
    assert not render(scene)[..., 3].any() and not ground.modifiers[0].show_viewport


def test_a_painted_instance_that_is_disabled_in_the_viewport_is_restyled_and_reverted(scene):
    kit = instance_of(square(0, coloured(RED)))
    ops.add_canvas()
    make_paintable(scene, bpy.context.object, [kit], "HIDE")
    kit.hide_viewport = True
    assign_material(scene, [kit], UNSHADED)
    assert_colours(scene, RED)
    revert_material([kit])
    assert is_paintable(kit) and len(kit.modifiers) == 1


@pytest.mark.parametrize("is_styled_first", [True, False])
def test_a_bare_instance_keeps_its_style_through_a_look_through(scene, is_styled_first):
    kit, hero = instance_of(square(0)), square(9, coloured(RED))
    steps = [
        lambda: assign_material(scene, [kit], UNSHADED),
        lambda: add_look_through(scene, [hero]),
    ]
    for step in steps[:: 1 if is_styled_first else -1]:
        step()
    assert_colours(scene, GREY)
    remove_look_through(scene)
    assert_colours(scene, GREY)


def test_a_clear_ground_is_left_and_what_it_scatters_is_not(scene):
    ground = square(0, shaded_by("BsdfTransparent"))
    scattering(ground, square(0, coloured(BLUE), y=9))
    assign_material(scene, [ground, square(-2)], UNSHADED)
    assert_colours(scene, (0, 0, 0), BLUE)


def test_an_instanced_object_keeps_the_material_of_its_own_slot(scene):
    kit = instance_of(wearing(square(0, coloured(RED)), coloured(GREEN)), square(2, coloured(BLUE)))
    assign_material(scene, [kit], UNSHADED)
    assert_colours(scene, GREEN, BLUE)
    wearing(kit.instance_collection.objects[0], coloured(RED))
    assign_material(scene, [kit], UNSHADED)
    assert_colours(scene, RED, BLUE)


def with_particles(emitter, leaf):
    emitter.modifiers.new("Leaves", "PARTICLE_SYSTEM")
    settings = emitter.particle_systems[0].settings
    settings.type, settings.count, settings.render_type = "HAIR", 5, "OBJECT"
    settings.instance_object = leaf
    return emitter


def on_faces(parent, child):
    child.parent, parent.instance_type = parent, "FACES"
    return parent


@pytest.mark.parametrize("kind", ["variants", "particles"])
def test_an_instance_that_would_lose_something_is_named_and_left(scene, kind):
    first, plain = square(0, coloured(RED)), square(-2, coloured(BLUE))
    second = square(2, first.active_material)
    wearing(second, coloured(GREEN)) if kind == "variants" else with_particles(second, plain)
    kit = instance_of(first, second)
    changed, skipped = assign_material(scene, [kit, plain], "cel")
    assert changed == [plain] and "instances objects" in skipped[kit]
    ops.add_canvas()
    with pytest.raises(UserError, match="Kit instances objects"):
        make_paintable(scene, bpy.context.object, [kit], "HIDE")
    assert not kit.modifiers and not is_paintable(kit)


def copies_of(obj):
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    return sum(each.is_instance and each.object.original == obj for each in instances)


@pytest.mark.parametrize("instancer", [with_particles, on_faces])
@pytest.mark.parametrize("is_outlined_first", [True, False])
def test_an_outline_keeps_particles_and_face_instances(scene, instancer, is_outlined_first):
    leaf, holder = square(0, y=9, size=0.01), square(0, coloured(RED))
    steps = [
        lambda: outline_each(scene, [holder], {"colour": "#00ff00", "width": 2}),
        lambda: instancer(holder, leaf),
    ]
    for step in steps[:: 1 if is_outlined_first else -1]:
        step()
    prepare_for_use()
    assert copies_of(leaf) == (5 if instancer is with_particles else 1)
    assert (render(scene)[8, 31, 1] > 200) == (instancer is with_particles)


def test_a_bare_paintable_object_keeps_the_colour_of_its_line(scene):
    bare = square(0)
    ops.add_canvas()
    make_paintable(scene, bpy.context.object, [bare], "MATERIAL", coloured(BLUE))
    add_outline(scene, [bare], colour="#00ff00", width=2)
    assert render(scene)[8, 31, :3] == pytest.approx((0, 255, 0), abs=40)


def shaded_by(kind, socket="Surface", added=None):
    material = bpy.data.materials.new(kind)
    builder = TreeBuilder(material.node_tree)
    builder.tree.nodes.clear()
    shader = builder.add(f"ShaderNode{kind}").outputs[0]
    if added:
        wires = {0: shader, 1: builder.add(f"ShaderNode{added}").outputs[0]}
        shader = builder.add("ShaderNodeAddShader", wires).outputs[0]
    builder.add("ShaderNodeOutputMaterial", {socket: shader})
    return material


def test_fog_holdouts_gels_glows_and_catchers_stay_unless_they_alone_are_chosen(scene):
    materials = [shaded_by("VolumeScatter", "Volume"), shaded_by("Holdout")]
    materials += [shaded_by("BsdfTransparent"), shaded_by("Emission", added="BsdfTransparent")]
    others = [square(0, each) for each in (*materials, coloured(RED))]
    others[-1].is_shadow_catcher = True
    lamp = square(0, shaded_by("BsdfTransparent", added="BsdfDiffuse"), *materials)
    before = [*map(slots, others)]
    assign_material(scene, [*others, lamp], "cel")
    assert [*map(slots, others)] == before
    assert [is_styled(each.material) for each in lamp.material_slots] == [True] + [False] * 4
    assign_material(scene, others[:1], "cel")
    assert is_styled(others[0].active_material)


def tuned(obj, name):
    socket = styled_node(active_style(obj)).inputs[name]
    socket.default_value = 0.25
    socket.keyframe_insert("default_value", frame=1)


def tuning(obj, name):
    node = styled_node(active_style(obj))
    return node.inputs[name].default_value, len(keyed_curves(node.id_data))


@pytest.mark.parametrize("is_instance", [False, True])
def test_the_same_preset_again_keeps_values_and_keys_unless_it_has_changed(scene, is_instance):
    obj = square(0, coloured(RED))
    obj = instance_of(obj) if is_instance else obj
    assign_material(scene, [obj], UNSHADED)
    tuned(obj, "Brightness")
    assign_material(scene, [obj], UNSHADED)
    assert tuning(obj, "Brightness") == (0.25, 1)
    assign_material(scene, [obj], dataclasses.replace(UNSHADED, values={"brightness": 0.5}))
    assert tuning(obj, "Brightness") == (0.5, 0)


def test_a_character_that_gains_a_slot_keeps_the_values_of_the_others(scene):
    body = square(0, coloured(RED))
    ops.set_up_character()
    assign_material(scene, [body], "cel")
    tuned(body, "Shade Bias")
    body.data.materials.append(coloured(BLUE))
    ops.set_up_character()
    assert tuning(body, "Shade Bias") == (0.25, 1)
    assert is_styled(body.material_slots[1].material)
