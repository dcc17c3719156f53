"""Passes see what the camera sees through fog, windows and cut-outs."""

import bpy
import pytest
from sheets import (
    LINES,
    MARKS,
    PIXEL,
    SIZE,
    WIDTH,
    faded,
    fog,
    in_collection,
    shader_tree,
    sheet,
    shifting,
    slide,
    window,
    with_nodes,
)
from stages import ENGINES, glowing, stage

from rushing_place.blender.links import source_of
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.compositing.host_tree import look_output, look_tree
from rushing_place.scene.compositing.opacity import opacity
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.film.check import find_notes, find_problems
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.ui.look.passes import faults, keep_up
from scripts.testbed.rendering import render


def cut_out(obj):
    """Its upper half is solid."""
    tree = shader_tree(obj)[0]
    kinds = ("TexCoord", "SeparateXYZ", "Math")
    place, axes, above = (tree.nodes.new(f"ShaderNode{kind}") for kind in kinds)
    above.operation, above.inputs[1].default_value = "GREATER_THAN", 0
    tree.links.new(place.outputs["Object"], axes.inputs[0])
    tree.links.new(axes.outputs["Y"], above.inputs[0])
    tree.links.new(above.outputs[0], faded(obj))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("kind", [fog, cut_out])
def test_marks_hold_on_and_behind_what_is_see_through(scene, engine, kind):
    stage(scene, SIZE, engine, ortho=WIDTH)
    wall, front = sheet(9), sheet(4)
    glowing(0.3)  # The see-through material is in a second slot.
    front.data.polygons[0].material_index = 1
    kind(front)
    apply_look(scene, MARKS)
    assert len(scene.view_layers) == (2 if kind is fog else 3)
    assert slide(scene, shifting(wall, front)) < 0.02
    remove_look(scene)
    assert not front.keys()


@pytest.mark.parametrize("engine", ENGINES)
def test_depth_and_rest_have_no_specks_behind_a_window(scene, engine):
    stage(scene, SIZE, engine, ortho=WIDTH)
    wall = sheet(9, size=3)
    window(sheet(4))
    apply_look(scene, MARKS)
    read, tree = effect_nodes(scene)[1].inputs, look_tree(scene)
    probe = tree.nodes.new("ShaderNodeVectorMath")
    probe.operation = "DISTANCE"
    tree.links.new(source_of(read["Rest"]), probe.inputs[0])
    tests = [(source_of(read["Depth"]), 9, 0.05), (probe.outputs["Value"], 0, 2.2)]
    joined = tree.nodes.new("CompositorNodeCombineColor")
    for (source, value, margin), channel in zip(tests, joined.inputs, strict=False):
        near = TreeBuilder(tree).math("COMPARE", source, value, margin)
        tree.links.new(near, channel)
    tree.links.new(joined.outputs[0], look_output(tree).inputs[0])
    wall.location.x = 8 * PIXEL
    found = render(scene)[..., :2] > 127
    assert found[9:55, 33:79].all()
    assert found[..., 0].sum() <= 49 * 49


def test_opacity_is_read_through_groups_keyframes_and_light_paths(scene):
    obj = sheet(4)
    material, (tree, _) = obj.data.materials[0], shader_tree(obj)
    assert opacity(material) == (1, 1)
    share = faded(obj, 0.25)
    assert opacity(material) == (0.25, 0.25)
    group = bpy.data.node_groups.new("Through", "ShaderNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Alpha", in_out=side, socket_type="NodeSocketFloat")
    ends = [group.nodes.new(f"NodeGroup{side}") for side in ("Input", "Output")]
    group.links.new(ends[0].outputs[0], ends[1].inputs[0])
    node = tree.nodes.new("ShaderNodeGroup")
    node.node_tree = group
    node.inputs[0].default_value = 0.75
    tree.links.new(node.outputs[0], share)
    assert opacity(material) == (0.75, 0.75)
    node.inputs[0].keyframe_insert("default_value")
    assert opacity(material) == (0, 1)
    tree.links.new(tree.nodes.new("ShaderNodeLightPath").outputs["Is Camera Ray"], share)
    assert opacity(material) == (1, 1)
    tree.links.new(tree.nodes.new("ShaderNodeValue").outputs[0], share)
    source_of(share).default_value = 0.25
    assert opacity(material) == (0.25, 0.25)
    tree.links.new(tree.nodes.new("ShaderNodeFresnel").outputs[0], share)
    assert 0 < opacity(material).most < 0.5


def test_only_a_window_that_can_be_seen_costs_extra_layers(scene):
    def state():
        bpy.context.view_layer.update()
        keep_up(scene)
        return len(scene.view_layers), scene.render.use_persistent_data

    stage(scene, SIZE)
    scene.render.use_persistent_data = True
    window(pane := sheet(4))
    in_collection(scene, "Glass", pane)
    apply_look(scene, LINES)
    assert state() == (3, False)
    scene.view_layers[0].layer_collection.children["Glass"].exclude = True
    assert state() == (1, True)
    scene.background_set = bpy.data.scenes.new("Set")
    scene.background_set.collection.objects.link(pane)
    assert state() == (3, False)
    scene.background_set = None
    assert state() == (1, True)
    scatter = sheet(9)
    with_nodes(scatter)
    scatter.modifiers[0].node_group.nodes.new("GeometryNodeObjectInfo")
    assert state() == (3, False)


def test_saving_clears_what_a_deleted_scenes_look_left(scene, tmp_path):
    window(pane := sheet(4))
    shot = bpy.data.scenes.new("Shot")
    shot.collection.objects.link(pane)
    shot.render.engine, shot.render.use_motion_blur = "CYCLES", True
    apply_look(shot, MARKS)
    assert pane.keys() and len(bpy.data.scenes) == 3
    bpy.data.scenes.remove(shot)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"), copy=True)
    assert not pane.keys() and len(bpy.data.scenes) == 1


def test_check_names_what_passes_cannot_follow(scene, tmp_path):
    stage(scene, SIZE)
    window(pane := sheet(4))
    pane.name = "Pane"
    bpy.data.libraries.write(str(tmp_path / "set.blend"), {pane})
    apply_look(scene, MARKS)
    assert not find_notes(scene)
    bpy.data.objects.remove(pane)
    with bpy.data.libraries.load(str(tmp_path / "set.blend"), link=True) as (_, wanted):
        wanted.objects = ["Pane"]
    scene.collection.objects.link(wanted.objects[0])
    scene.render.use_motion_blur = True
    edit = bpy.data.scenes.new("Edit")
    edit.view_settings.view_transform, strips = "Standard", edit.sequence_editor_create().strips
    strips.new_scene("Close", scene, 1, 1).scene_camera = scene.camera.copy()
    bpy.context.view_layer.update()
    assert [each.subject for each in find_notes(scene)] == ["Close", "Pane"]
    apply_look(scene, LINES)
    assert "Lines" in find_notes(scene)[-1].text
    apply_look(scene, MARKS)
    fog(source := sheet(3))
    [paint] = with_nodes(sheet(2), "GeometryNodeSetMaterial")
    paint.inputs["Material"].default_value = source.data.materials[0]
    assert [each.subject for each in faults(scene)] == ["Close", "Pane"]
    paint.inputs["Selection"].default_value = False
    keep_up(scene)
    assert find_notes(scene)[-1].subject == faults(scene)[-1].subject == bpy.context.object.name
    assert not find_problems(scene)
