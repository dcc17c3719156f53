"""Cel's shadows, its artist's controls, and what assigning it reaches."""

import math

import bpy
import numpy as np
import pytest
from stages import stage

from rushing_place.blender.inputs import write_inputs
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.presets import load_look
from rushing_place.scene.canvas.box import add_canvas
from rushing_place.scene.canvas.paintable import make_paintable
from rushing_place.scene.canvas.strokes import paint
from rushing_place.scene.compositing.misreadings import misreadings
from rushing_place.scene.look import apply_look
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.surfaces.shading import styled_node
from scripts.testbed.doll import cut_out, plain, shape
from scripts.testbed.rendering import linear, render

GREEN = (0.02, 0.5, 0.05)


@pytest.fixture
def sun(scene):
    """At 45 degrees, so that what is at (3, 0, -2) casts on the middle of a floor at -5."""
    stage(scene, (40, 2), ortho=4)
    scene.cycles.samples, scene.cycles.filter_width, scene.render.dither_intensity = 1, 0.01, 0
    bpy.ops.object.light_add(type="SUN", rotation=(0, math.pi / 4, 0))
    bpy.context.object.data.energy = 4
    return bpy.context.object


def styled(scene, kind, preset="cel", material=None, **values):
    size = {"size": 10} if kind == "plane" else {"radius": 2}
    obj = shape(kind, material or plain("Grey", (0.5,) * 3), location=(0, 0, -5), **size)
    assign_material(scene, [obj], preset)
    write_inputs(node := styled_node(obj.active_material), values)
    return node


def row(scene):
    return linear(render(scene)[1, :, :3] / 255)


def shadow_width(scene):
    tones = row(scene)[:, 1]
    return (tones < tones[0] * 0.8).sum() / 10


def card(material):
    return shape("plane", material, size=2, location=(3, 0, -2))


@pytest.mark.parametrize("preset", ["toon", "cel"])
def test_shadows_follow_alpha_and_shadow_visibility(scene, sun, preset):
    styled(scene, "plane", preset)
    caster = card(plain("Solid", GREEN))
    assert shadow_width(scene) == 2 and not caster.modifiers
    for material, width in ((plain("Clear", GREEN, 0), 0), (cut_out("Leaf", GREEN), 1)):
        caster.data.materials[0] = material
        assert shadow_width(scene) == pytest.approx(width, abs=0.1)
    for frame in (1, 2):
        caster.visible_shadow = frame == 2
        caster.keyframe_insert("visible_shadow", frame=frame)
    for frame in (1, 2):
        scene.frame_set(frame)
        assert shadow_width(scene) == pytest.approx(frame - 1, abs=0.1)
    revert_material(scene.objects)
    assert not caster.modifiers


def test_what_a_canvas_hides_casts_no_shadow(scene, sun):
    styled(scene, "plane")
    caster = card(plain("Solid", GREEN))
    canvas = add_canvas(scene, [caster], size=4, resolution=32)
    make_paintable(scene, canvas, [caster], "HIDE")
    assert shadow_width(scene) == 2
    paint(canvas, [(4, 0, -2)], radius=1, softness=0)
    assert shadow_width(scene) == pytest.approx(1, abs=0.2)


def test_a_weaker_lamp_has_its_own_true_shadow(scene, sun):
    bpy.ops.object.light_add(type="SUN", rotation=(0, -math.pi / 2 + 0.01, 0))
    bpy.context.object.data.energy = 9
    styled(scene, "plane")
    card(cut_out("Leaf", GREEN))
    assert shadow_width(scene) == pytest.approx(1, abs=0.1)


def test_cast_shadows_have_a_strength_and_a_colour_and_shade_a_colour(scene, sun):
    node = styled(scene, "plane")
    card(plain("Solid", GREEN))
    lit, dark = row(scene)[[0, 20]]
    for values, expected in (
        ({"shadows": 0.5}, (lit + dark) / 2),
        ({"shadows": 1, "shadow_colour": "#ff0000"}, dark * (1, 0, 0)),
        ({"shadow_colour": "#ffffff", "use_shade_colour": 1, "shade_colour": "#0000ff"}, (0, 0, 1)),
    ):
        write_inputs(node, values)
        assert row(scene)[[0, 20]] == pytest.approx(np.array([lit, expected]), abs=0.01)


def test_the_highlight_is_one_flat_step_at_the_half_way_angle(scene, sun):
    node = styled(scene, "uv_sphere")
    before = row(scene)[:, 1]
    write_inputs(node, {"highlight": 0.3, "highlight_size": 1 / 9})
    added = row(scene)[:, 1] - before
    assert set(added.round(1)) == {0, 0.3}
    edges = 20 + 20 * np.sin(np.radians([12.5, 32.5]))
    assert np.flatnonzero(added > 0.1)[[0, -1]] + (0, 1) == pytest.approx(edges, abs=1)


@pytest.mark.parametrize("preset", ["toon", "cel"])
def test_a_blue_lamp_lights_nearly_as_far_as_a_white_one(scene, sun, preset):
    styled(scene, "uv_sphere", preset)
    white = row(scene)[:, 2]
    sun.data.color = (0.02, 0.02, 1)
    blue = row(scene)[:, 2]
    assert (blue > blue[4] * 1.5).sum() > 0.85 * (white > white[4] * 1.5).sum() > 15


def test_a_look_names_a_material_whose_shade_it_cannot_read(scene):
    def named(look):
        apply_look(scene, load_look(look))
        return [each.subject for each in misreadings(scene)]

    scene.render.engine, cube = "BLENDER_EEVEE", scene.objects["Cube"]
    builder = TreeBuilder(cube.active_material.node_tree)
    light = builder.add(
        "ShaderNodeShaderToRGB", {0: builder.add("ShaderNodeBsdfDiffuse").outputs[0]}
    )
    assert named("manga") == []
    builder.feed(builder.tree.nodes["Material Output"].inputs[0], light.outputs[0])
    assert named("manga") == ["Material"] and named("one-bit") == []
    assign_material(scene, [cube], "toon")
    assert named("manga") == []


def test_a_material_that_shades_itself_gives_up_its_colour(scene, sun):
    group = bpy.data.node_groups.new("Imported", "ShaderNodeTree")
    group.interface.new_socket("Shader", in_out="OUTPUT", socket_type="NodeSocketShader")
    inner = TreeBuilder(group)
    light = inner.add("ShaderNodeShaderToRGB", {0: inner.add("ShaderNodeBsdfDiffuse").outputs[0]})
    colour = inner.vector_math("MULTIPLY", light.outputs[0], GREEN)
    inner.add("NodeGroupOutput", {0: inner.add("ShaderNodeEmission", {0: colour}).outputs[0]})
    material = plain("Shaded", (1, 1, 1))
    outer = TreeBuilder(material.node_tree)
    shader = outer.add("ShaderNodeGroup", node_tree=group).outputs[0]
    outer.feed(outer.tree.nodes["Material Output"].inputs[0], shader)
    node = styled(scene, "uv_sphere", material=material)
    used = node.inputs["Base Colour"].links[0].from_node.node_tree
    assert not any(each.type == "SHADERTORGB" for each in used.nodes) and light.outputs[0].is_linked
    found = row(scene)
    bpy.data.objects.remove(bpy.context.object)
    styled(scene, "uv_sphere", material=plain("Green", GREEN))
    assert found == pytest.approx(row(scene), abs=0.01)


def test_one_instance_of_a_collection_is_restyled_and_keeps_its_lamp(scene, sun):
    props = bpy.data.collections.new("Props")
    ball = shape("uv_sphere", plain("Green", GREEN), location=(0, 0, -5))
    bpy.ops.object.light_add(type="POINT", location=(0, 0, 1))
    for obj in (ball, bpy.context.object):
        obj.users_collection[0].objects.unlink(obj)
        props.objects.link(obj)
    for x in (-1, 1):
        bpy.ops.object.collection_instance_add(collection="Props", location=(x, 0, 0))
    instance, before = bpy.context.object, row(scene)
    assign_material(scene, [instance], "toon")
    assign_material(scene, [instance], "cel")
    assert len(instance.modifiers) == 1 and ball.active_material.name == "Green"
    assert len(np.unique(row(scene)[23:38, 1].round(2))) <= 4 < len(np.unique(row(scene)[3:18, 1]))
    shown = bpy.context.evaluated_depsgraph_get().object_instances
    lamps = [each.matrix_world.translation[:] for each in shown if each.object.name == "Point"]
    assert sorted(lamps) == [(-1, 0, 1), (1, 0, 1)]
    revert_material([instance])
    assert not instance.modifiers and row(scene) == pytest.approx(before, abs=0.01)
    assert not any("Cel" in each.name or "Toon" in each.name for each in bpy.data.materials)


def test_materials_that_geometry_nodes_set_are_restyled(scene, sun):
    styled(scene, "uv_sphere", material=plain("Green", GREEN))
    expected, obj = row(scene), bpy.context.object
    revert_material([obj])
    green, obj.data.materials[0] = obj.data.materials[0], plain("Red", (1, 0, 0))
    bpy.ops.node.new_geometry_nodes_modifier()
    builder = TreeBuilder(obj.modifiers[0].node_group)
    given, result = (builder.tree.nodes[f"Group {side}"] for side in ("Input", "Output"))
    node = builder.add("GeometryNodeSetMaterial", {0: given.outputs[0], "Material": green})
    builder.feed(result.inputs[0], node.outputs[0])
    assign_material(scene, [obj], "cel")
    assert row(scene) == pytest.approx(expected, abs=0.01)
    revert_material([obj])
    assert len(obj.modifiers) == 1
