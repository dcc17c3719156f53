"""Objects that paint changes, hides or reveals."""

import bpy
import numpy as np
import pytest
from canvas_stage import at, floor, light
from stages import glowing
from stock import run_in_stock_blender

from rushing_place.blender.images import image_pixels
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.presets import load_look
from rushing_place.errors import UserError
from rushing_place.scene.canvas.box import add_canvas
from rushing_place.scene.canvas.paintable import make_paintable, revert_paintable
from rushing_place.scene.canvas.strokes import paint
from rushing_place.scene.look import apply_look
from rushing_place.scene.materials.assigning import assign_material
from rushing_place.scene.outlines.hull import add_outline


def right_half_painted(scene):
    canvas = add_canvas(scene, resolution=48)
    paint(canvas, [(9, -9, 0), (9, 9, 0)], 9, softness=0)
    return canvas


def glow(strength):
    bpy.ops.mesh.primitive_plane_add()
    material = glowing(strength).active_material
    bpy.data.objects.remove(bpy.context.object)
    return material


def intricate_material():
    """An image, a ramp, a curve, a group, a zone, a keyframe, and another output for EEVEE."""
    material = bpy.data.materials.new("Intricate")
    builder = TreeBuilder(material.node_tree)
    builder.tree.nodes["Material Output"].target = "EEVEE"
    image = bpy.data.images.new("Grid", 64, 64)
    image.generated_type = "COLOR_GRID"
    position = builder.add("ShaderNodeNewGeometry").outputs["Position"]
    texture = builder.add("ShaderNodeTexImage", {0: position}, image=image, interpolation="Closest")
    texture.texture_mapping.scale = (0.07, 0.05, 1)
    ramp = builder.add("ShaderNodeValToRGB", {0: texture.outputs[0]})
    ramp.color_ramp.elements.new(0.2).color = (0.9, 0.1, 0.4, 1)
    reroute = builder.add("NodeReroute", {0: ramp.outputs[0]})
    curves = builder.add("ShaderNodeRGBCurve", {1: reroute.outputs[0]})
    curves.mapping.curves[1].points.new(0.3, 0.7)
    curves.mapping.update()
    start, end = builder.add("GeometryNodeRepeatInput"), builder.add("GeometryNodeRepeatOutput")
    start.pair_with_output(end)
    end.repeat_items.clear()
    end.repeat_items.new("FLOAT", "Light")
    start.inputs["Iterations"].default_value, start.inputs["Light"].default_value = 2, 1
    half = builder.math("MULTIPLY", start.outputs["Light"], 0.9)
    builder.feed(end.inputs["Light"], half)
    half.node.inputs[1].keyframe_insert("default_value", frame=1)
    builder.feed(half.node.inputs[1], 0.6)
    half.node.inputs[1].keyframe_insert("default_value", frame=10)

    group = bpy.data.node_groups.new("Through", "ShaderNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Colour", in_out=side, socket_type="NodeSocketColor")
    TreeBuilder(group).add("NodeGroupOutput", {0: group.nodes.new("NodeGroupInput").outputs[0]})
    colour = builder.add("ShaderNodeGroup", {0: curves.outputs[0]}, node_tree=group).outputs[0]
    emission = builder.add("ShaderNodeEmission", {0: colour, 1: end.outputs["Light"]})
    builder.add("ShaderNodeOutputMaterial", {0: emission.outputs[0]}, target="CYCLES")
    return material


def test_painted_parts_look_just_as_the_other_material_does(scene):
    ground, other = floor(scene, light=0.2), intricate_material()
    make_paintable(scene, right_half_painted(scene), [ground], material=other)
    scene.frame_set(10)
    mixed = light(scene)
    revert_paintable([ground])
    ground.active_material = other
    assert mixed[:, :28] == pytest.approx(0.2, abs=0.01)
    assert mixed[:, 36:].std() > 0.05
    assert mixed[:, 36:] == pytest.approx(light(scene)[:, 36:], abs=0.02)


@pytest.mark.parametrize("link", ["DATA", "OBJECT"])
def test_twins_do_not_change_and_reverting_leaves_no_trace(scene, link):
    ground = floor(scene, light=0.2)
    own, slot = ground.active_material, ground.material_slots[0]
    slot.link = link
    slot.material = own
    twin = ground.copy()
    twin.location = (0, 502, 0.1)
    scene.collection.objects.link(twin)
    canvas = right_half_painted(scene)
    for strength in (0.5, 1):
        make_paintable(scene, canvas, [ground], material=glow(strength))
    picture = light(scene)
    assert [at(picture, 4, -4), at(picture, 4, 4)] == pytest.approx([1, 0.2], abs=0.01)
    revert_paintable([ground])
    assert (slot.link, slot.material, ground.data.materials[0]) == (link, own, own)


def test_hidden_parts_cast_no_shadow_however_many_they_are(scene):
    floor(scene).data.materials.clear()
    bpy.ops.object.light_add(type="SUN", rotation=(np.pi / 4, 0, 0))
    bpy.context.object.data.energy = 3
    lit = at(light(scene), -4, 0)
    bpy.ops.mesh.primitive_plane_add(location=(0, -3, 3))
    roof = bpy.context.object
    roof.scale = (7, 1.5, 1)
    stack = roof.modifiers.new("Stack", "ARRAY")
    stack.count, stack.use_relative_offset, stack.use_constant_offset = 20, False, True
    stack.constant_offset_displace = (0, 0, 0.01)
    roof.data.materials.append(glow(0.1))
    make_paintable(scene, right_half_painted(scene), [roof], "REVEAL")
    picture = light(scene)
    assert lit > 0.4
    spots = [(-4, -3), (-4, 0), (4, -3), (4, 0)]
    assert [at(picture, *spot) for spot in spots] == pytest.approx([lit, lit, 0.1, 0], abs=0.04)


def scattered_cards(scene, leaf):
    """A row of instanced cards along y = 4, and a bare strip along y = -4, all made by nodes."""
    tree = bpy.data.node_groups.new("Cards", "GeometryNodeTree")
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    builder = TreeBuilder(tree)
    card = builder.add("GeometryNodeMeshGrid", {0: 2, 1: 2}).outputs[0]
    points = builder.add("GeometryNodeMeshLine", {0: 2, 2: (-4, 4, 1), 3: (8, 0, 0)}).outputs[0]
    leafy = builder.add("GeometryNodeSetMaterial", {0: card, 2: leaf}).outputs[0]
    cards = builder.add("GeometryNodeInstanceOnPoints", {0: points, 2: leafy}).outputs[0]
    wires = {0: card, "Translation": (0, -4, 1), "Scale": (7, 1, 1)}
    join = builder.add("GeometryNodeJoinGeometry", {0: cards})
    builder.feed(join.inputs[0], builder.add("GeometryNodeTransform", wires).outputs[0])
    builder.add("NodeGroupOutput", {0: join.outputs[0]})
    bpy.ops.curve.primitive_bezier_curve_add()
    bpy.context.object.modifiers.new("Cards", "NODES").node_group = tree
    return bpy.context.object


def test_instanced_cards_can_be_revealed_while_other_parts_change_material(scene):
    floor(scene, light=0.2)
    leaf = glow(1)
    obj, canvas = scattered_cards(scene, leaf), right_half_painted(scene)
    before = light(scene)
    make_paintable(scene, canvas, [obj], material=glow(0.6))
    make_paintable(scene, canvas, [obj], "REVEAL", only=leaf)
    picture, spots = light(scene), [(-4, 4), (4, 4), (-4, -4), (4, -4)]
    expected = [0.2, 1, at(before, -4, -4), 0.6]
    assert [at(picture, *spot) for spot in spots] == pytest.approx(expected, abs=0.02)
    revert_paintable([obj])
    assert len(obj.modifiers) == 1
    assert np.array_equal(light(scene), before)


def test_one_instance_of_a_collection_can_be_hidden(scene):
    floor(scene, light=0.2)
    bpy.ops.mesh.primitive_plane_add(location=(0, 0, 1))
    prop, props = glowing(1), bpy.data.collections.new("Props")
    prop.scale.x = 7
    props.objects.link(prop)
    for y in (4, -4):
        bpy.ops.object.collection_instance_add(collection="Props", location=(0, y, 0))
    right_half_painted(scene)
    bpy.ops.rushing_place.make_paintable(mode="HIDE")
    picture, spots = light(scene), [(-4, -4), (4, -4), (4, 0), (4, 4)]
    assert [at(picture, *spot) for spot in spots] == pytest.approx([1, 0.2, 1, 1], abs=0.02)


def test_an_outline_vanishes_with_its_object_but_keeps_its_ink_under_new_paint(scene):
    floor(scene, light=0.2)
    bpy.ops.mesh.primitive_cube_add(size=8, location=(0, 0, 2), scale=(1, 1, 0.1))
    cube, canvas = glowing(1), right_half_painted(scene)
    add_outline(scene, [cube], width=3)
    assert light(scene)[:, 36:].min() < 0.05
    make_paintable(scene, canvas, [cube], material=glow(0.6))
    assert light(scene)[:, 36:].min() < 0.05
    make_paintable(scene, canvas, [cube], "HIDE")
    picture = light(scene)
    assert picture[:, :28].min() < 0.05
    assert picture[:, 36:] == pytest.approx(0.2, abs=0.01)


def test_hidden_parts_leave_no_mark_under_a_look(scene):
    floor(scene, light=0.3)
    apply_look(scene, load_look("stipple"))
    bare = light(scene)
    bpy.ops.mesh.primitive_cube_add(size=8, location=(0, 0, 2), scale=(1, 1, 0.1))
    make_paintable(scene, right_half_painted(scene), [glowing(0)], "REVEAL")
    changed = light(scene) != bare
    assert changed[:, :26].mean() < 0.02
    assert changed[18:46, 36:46].mean() > 0.2


def test_bad_requests_change_nothing(scene):
    cube, canvas, other = scene.objects["Cube"], add_canvas(scene), glow(1)
    for objects, options, words in [
        ([cube], {}, "Choose the material"),
        ([scene.camera], {"mode": "HIDE"}, "have surfaces"),
        ([cube], {"mode": "HIDE", "only": other}, "has the material Glow"),
    ]:
        with pytest.raises(UserError, match=words):
            make_paintable(scene, canvas, objects, **options)
    assert cube.active_material.name == "Material"


ON_A_FARM = """
import sys, bpy
bpy.ops.wm.open_mainfile(filepath=sys.argv[-1])
bpy.ops.render.render(write_still=True)
"""


def test_a_painted_shot_renders_the_same_in_stock_blender(scene, tmp_path):
    ground = floor(scene, light=0.1)
    make_paintable(scene, right_half_painted(scene), [ground], material=glow(0.9))
    scene.render.filepath = str(tmp_path / "here.png")
    bpy.ops.render.render(write_still=True)
    scene.render.filepath = str(tmp_path / "farm.png")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    run_in_stock_blender(ON_A_FARM, tmp_path / "shot.blend")
    here, farm = (image_pixels(tmp_path / f"{name}.png") for name in ("here", "farm"))
    assert np.ptp(here[..., 0]) > 0.5
    assert np.array_equal(here, farm)


def test_a_paintable_object_with_no_material_takes_a_style(scene):
    ground = floor(scene)
    ground.data.materials.clear()
    make_paintable(scene, right_half_painted(scene), [ground], "HIDE")
    assign_material(scene, [ground], "toon")
    picture = light(scene)
    assert at(picture, -5, 0) > 0.2 and at(picture, 5, 0) == 0
