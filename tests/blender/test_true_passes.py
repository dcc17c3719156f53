"""Passes see what the camera sees: through fog and cut-outs, across layers, and in a region."""

from itertools import pairwise

import bpy
import numpy as np
import pytest
from pictures import only
from stages import ENGINES, glowing, stage

from rushing_place.blender.links import source_of
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.compositing.host_tree import look_output, look_tree
from rushing_place.scene.compositing.layers import picture_layers
from rushing_place.scene.compositing.opacity import opacity
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.film.check import find_notes, find_problems
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.ui.look.passes import faults, keep_up
from scripts.testbed.rendering import new_tree, render

SIZE, WIDTH = (96, 64), 6
PIXEL = WIDTH / SIZE[0]
MARKS = only("dither", pattern="blue-noise", anchor="surface", density=16)
LINES = only("outline", match_inks=False, ink="#ff0000", paper="#ff0000")


def sheet(depth, size=20, light=0.3, x=0):
    bpy.ops.mesh.primitive_plane_add(size=size, location=(x, 0, -depth))
    return glowing(light)


def differing(first, second):
    return (first != second).any(axis=2).mean()


def slide(scene, move):
    """The share of pixels that do not follow when `move` shifts what is seen by 8 pixels."""
    before = render(scene)[..., 0] > 127
    move(8 * PIXEL)
    assert 0.2 < before.mean() < 0.8
    return (before[:, :-8] != (render(scene)[:, 8:, 0] > 127)).mean()


def shifting(*objects):
    return lambda x: [setattr(each.location, "x", x) for each in objects]


def shader_tree(obj):
    tree = obj.data.materials[-1].node_tree
    return tree, tree.nodes["Material Output"].inputs


def fog(obj):
    tree, output = shader_tree(obj)
    tree.links.remove(output["Surface"].links[0])
    volume = tree.nodes.new("ShaderNodeVolumeAbsorption")
    volume.inputs["Density"].default_value = 0
    tree.links.new(volume.outputs[0], output["Volume"])


def faded(obj, alpha=0.0):
    tree, output = shader_tree(obj)
    mix, clear = (tree.nodes.new(f"ShaderNode{kind}") for kind in ("MixShader", "BsdfTransparent"))
    tree.links.new(clear.outputs[0], mix.inputs[1])
    tree.links.new(output["Surface"].links[0].from_socket, mix.inputs[2])
    tree.links.new(mix.outputs[0], output["Surface"])
    mix.inputs[0].default_value = alpha
    return mix.inputs[0]


def window(obj):
    """A shader that scatters, so that some rays stop at it."""
    tree, output = shader_tree(obj)
    dull = tree.nodes.new("ShaderNodeBsdfDiffuse")
    tree.links.new(dull.outputs[0], output["Surface"])
    faded(obj, 0.1)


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


@pytest.mark.parametrize(
    ("kind", "choice", "expected"),
    [
        ("CompositorNodeSwitch", True, ["Front"]),
        ("CompositorNodeSwitch", False, ["ViewLayer"]),
        ("CompositorNodeAlphaOver", 0, ["ViewLayer"]),
        ("ShaderNodeMix", 1, ["Front"]),
        ("ShaderNodeMix", "Alpha", ["ViewLayer", "Front"]),
    ],
)
def test_switches_and_mixes_decide_which_layers_count(scene, kind, choice, expected):
    tree, output = new_tree(scene)
    joined = tree.nodes.new(kind)
    if kind == "ShaderNodeMix":
        joined.data_type = "RGBA"
    sockets = [each for each in joined.inputs if each.enabled]
    scene.view_layers.new("Front")
    for layer, side in zip(
        scene.view_layers, [s for s in sockets if s.type == "RGBA"], strict=True
    ):
        layers = tree.nodes.new("CompositorNodeRLayers")
        layers.layer = layer.name
        tree.links.new(layers.outputs[0], side)
    chooser = next(each for each in sockets if each.type in ("VALUE", "BOOLEAN"))
    if choice == "Alpha":
        tree.links.new(layers.outputs["Alpha"], chooser)
    else:
        chooser.default_value = choice
    tree.links.new(next(each for each in joined.outputs if each.enabled), output)
    assert [each.layer.name for each in picture_layers(scene)] == expected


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


def with_nodes(obj, *kinds):
    group = bpy.data.node_groups.new("Nodes", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    nodes = [group.nodes.new(kind) for kind in ("NodeGroupInput", *kinds, "NodeGroupOutput")]
    for earlier, later in pairwise(nodes):
        group.links.new(earlier.outputs[0], later.inputs[0])
    obj.modifiers.new("Nodes", "NODES").node_group = group
    return nodes[1:-1]


@pytest.mark.parametrize("engine", ENGINES)
def test_marks_follow_a_mesh_that_nodes_move(scene, engine):
    stage(scene, SIZE, engine, ortho=WIDTH)
    wall = sheet(9)
    [move] = with_nodes(wall, "GeometryNodeSetPosition")
    apply_look(scene, MARKS)
    assert slide(scene, lambda x: setattr(move.inputs["Offset"], "default_value", (x, 0, 0))) < 0.02
    remove_look(scene)
    assert not wall.add_rest_position_attribute
    assert not wall.keys()


@pytest.mark.parametrize("engine", ENGINES)
def test_marks_follow_a_point_cloud(scene, engine):
    stage(scene, SIZE, engine, ortho=WIDTH)
    wall = sheet(20, size=3)
    points, paint = with_nodes(wall, "GeometryNodeMeshToPoints", "GeometryNodeSetMaterial")
    points.inputs["Radius"].default_value = 4
    paint.inputs["Material"].default_value = wall.data.materials[0]
    apply_look(scene, MARKS)
    assert slide(scene, shifting(wall)) < 0.03


def test_marks_hold_behind_a_material_that_only_nodes_set(scene):
    stage(scene, SIZE, ortho=WIDTH)
    wall = sheet(9)
    window(source := sheet(30))
    [paint] = with_nodes(sheet(4), "GeometryNodeSetMaterial")
    paint.inputs["Material"].default_value = source.data.materials[0]
    bpy.data.objects.remove(source)
    scene.cycles.samples = 64
    apply_look(scene, MARKS)
    assert slide(scene, shifting(wall)) < 0.05


def in_collection(scene, name, obj):
    collection = bpy.data.collections.new(name)
    scene.collection.children.link(collection)
    obj.users_collection[0].objects.unlink(obj)
    collection.objects.link(obj)


def split_into_layers(scene, combining):
    front = scene.view_layers.new("Front")
    front.update()
    front.layer_collection.children["Back"].exclude = True
    scene.view_layers[0].layer_collection.children["Front"].exclude = True
    tree, output = new_tree(scene)
    joined = tree.nodes.new(combining)
    if smoothing := joined.inputs.get("Anti-Alias"):
        smoothing.default_value = False
    sides = [each for each in joined.inputs if each.type == "RGBA"]
    # Depth Combine is given the nearer layer first, since order must not matter to it.
    is_by_depth = combining == "CompositorNodeZcombine"
    for layer, socket in zip(scene.view_layers[:][:: -1 if is_by_depth else 1], sides, strict=True):
        node = tree.nodes.new("CompositorNodeRLayers")
        node.layer, layer.use_pass_z = layer.name, True
        tree.links.new(node.outputs[0], socket)
        if is_by_depth:
            tree.links.new(node.outputs["Depth"], joined.inputs[f"Depth {socket.name}"])
    tree.links.new(joined.outputs[0], output)


@pytest.mark.parametrize(
    ("engine", "combining", "is_blurred"),
    [
        ("CYCLES", "CompositorNodeAlphaOver", False),
        ("CYCLES", "CompositorNodeAlphaOver", True),
        ("CYCLES", "CompositorNodeZcombine", False),
        ("BLENDER_EEVEE", "CompositorNodeAlphaOver", False),
    ],
)
def test_combined_layers_give_the_lines_marks_and_masks_of_one(
    scene, engine, combining, is_blurred
):
    stage(scene, SIZE, engine, ortho=WIDTH)
    scene.render.film_transparent, scene.render.use_motion_blur = True, is_blurred
    scene.cycles.filter_width = 0.01  # Depth Combine would fringe soft edges.
    in_collection(scene, "Back", sheet(9))
    in_collection(scene, "Front", hero := sheet(4, size=32 * PIXEL))

    def pictures():
        found = []
        for look, masked in ((LINES, []), (MARKS, [hero])):
            apply_look(scene, look)
            if masked:
                limit_effect(scene, 1, masked)
            found.append(render(scene))
        remove_look(scene)
        return found

    expected = pictures()
    assert all(differing(each, each[:1, :1]) > 0.01 for each in expected)
    split_into_layers(scene, combining)
    for found, one_layer in zip(pictures(), expected, strict=True):
        assert (np.abs(found.astype(int) - one_layer).max(axis=2) > 25).mean() < 0.005
    assert not any(layer.use_pass_normal or layer.aovs for layer in scene.view_layers)


@pytest.mark.parametrize("change", ["rename", "replace", "untick", "untick_extra", "only_extra"])
def test_the_look_follows_changes_to_view_layers(scene, change):
    stage(scene, SIZE, ortho=WIDTH)
    sheet(9)
    apply_look(scene, MARKS)
    limit_effect(scene, 1, [hero := sheet(4, size=3)])
    expected, (own, extra) = render(scene), scene.view_layers
    if change in ("replace", "untick"):
        scene.view_layers.new("Main")
    if change in ("replace", "only_extra"):
        scene.view_layers.remove(own)
    elif change == "rename":
        for each in (own, hero):
            each.name = "Hero"
            bpy.context.view_layer.update()
    else:
        (own if change == "untick" else extra).use = False
    assert np.array_equal(render(scene), expected)
    assert not find_problems(scene)
    assert scene.view_layers[-1].name == "RP Surfaces" or change == "untick"


def test_check_names_an_unticked_layer_that_the_users_nodes_read(scene):
    tree, output = new_tree(scene)
    tree.links.new(tree.nodes.new("CompositorNodeRLayers").outputs[0], output)
    apply_look(scene, MARKS)
    scene.view_layers[0].use = False
    assert [(each.kind, each.subject) for each in find_problems(scene)] == [("layer", "ViewLayer")]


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
    strips = bpy.data.scenes.new("Edit").sequence_editor_create().strips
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


@pytest.mark.parametrize("effect", ["dither", "halftone", "hatching"])
def test_a_cropped_region_is_that_part_of_the_whole_frame(scene, effect):
    stage(scene, (100, 70), ortho=WIDTH)
    sheet(9)
    apply_look(scene, only(effect, density=17))
    whole, settings = render(scene), scene.render
    settings.border_min_x, settings.border_max_x = 0.17, 0.7
    settings.border_min_y, settings.border_max_y = 0.3, 0.9
    assert np.array_equal(render(scene), whole)
    settings.use_border = settings.use_crop_to_border = True
    assert differing(render(scene), whole[21:63, 17:70]) < 0.002
