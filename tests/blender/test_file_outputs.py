"""The user's File Output nodes write the same with a look as without."""

import bpy
import numpy as np
import pytest

from rushing_place.blender.images import image_pixels
from rushing_place.scene.compositing.scene_trees import all_trees
from scripts.testbed.rendering import new_tree, render, scale_lights, set_engine, set_size

ops = bpy.ops.rushing_place


@pytest.fixture(autouse=True)
def small(scene):
    set_size(scene, 32, 18)
    set_engine(scene, "CYCLES", 1)
    scene.render.dither_intensity, scene.frame_end = 0, 2
    scene.view_settings.exposure = 1


def add_writer(tree, source, folder):
    """It writes one picture in the node's format, and others in formats of their own."""
    node = tree.nodes.new("CompositorNodeOutputFile")
    node.directory, node.file_name = str(folder), ""
    node.format.media_type, node.format.file_format = "IMAGE", "PNG"
    for name, own_format in (("node", None), ("tiff", "TIFF"), ("linear", "OPEN_EXR")):
        item = node.file_output_items.new("RGBA", name)
        if own_format:
            item.override_node_format, item.format.media_type = True, "IMAGE"
            item.format.file_format = own_format
        tree.links.new(source, node.inputs[name])
    return node


def own_tree(scene, folder):
    tree, output = new_tree(scene)
    layers = tree.nodes.new("CompositorNodeRLayers")
    tree.links.new(layers.outputs[0], output)
    return add_writer(tree, layers.outputs[0], folder)


def written(scene, folder, frame=2):
    scene.frame_set(frame)
    render(scene)
    files = sorted(path for path in folder.iterdir() if path.suffix != ".blend")
    found = np.array([image_pixels(path) for path in files])
    for path in files:
        path.unlink()
    assert len(found) == 3
    return found


def plain(scene, folder):
    own_tree(scene, folder)


def graded(scene, folder):
    own_tree(scene, folder)
    view = scene.view_settings
    view.view_transform, view.look, view.gamma = "Filmic", "High Contrast", 1.3
    view.use_white_balance, view.white_balance_temperature = True, 3500
    view.use_curve_mapping = True
    view.curve_mapping.curves[3].points.new(0.2, 0.5)
    view.curve_mapping.update()


def faded(scene, folder):
    own_tree(scene, folder)
    for frame, scene.view_settings.exposure in ((2, 2), (1, -2)):
        scene.keyframe_insert("view_settings.exposure", frame=frame)


def on_another_display(scene, folder):
    own_tree(scene, folder)
    scene.display_settings.display_device = "Rec.1886"


def with_an_output_override(scene, folder):
    own_tree(scene, folder)
    output = scene.render.image_settings
    output.color_management, output.linear_colorspace_settings.name = "OVERRIDE", "ACEScg"
    output.view_settings.view_transform, output.view_settings.exposure = "Filmic", -1


def in_a_group(scene, folder):
    group = bpy.data.node_groups.new("Writer", "CompositorNodeTree")
    group.interface.new_socket("Image", socket_type="NodeSocketColor")
    add_writer(group, group.nodes.new("NodeGroupInput").outputs[0], folder)
    old = own_tree(scene, folder)
    tree, source = old.id_data, old.inputs[0].links[0].from_socket
    tree.nodes.remove(old)
    node = tree.nodes.new("CompositorNodeGroup")
    node.node_tree = group
    tree.links.new(source, node.inputs[0])
    return node


def in_a_linked_group(scene, folder):
    node = in_a_group(scene, folder)
    bpy.data.libraries.write(str(folder / "studio.blend"), {node.node_tree})
    with bpy.data.libraries.load(str(folder / "studio.blend"), link=True) as (_, linked):
        linked.node_groups = ["Writer"]
    node.node_tree = linked.node_groups[0]


def in_a_shared_tree(scene, folder):
    bpy.data.scenes.new("Other").compositing_node_group = own_tree(scene, folder).id_data


SHOTS = [plain, graded, faded, on_another_display, with_an_output_override]
SHOTS += [in_a_group, in_a_linked_group, in_a_shared_tree]


def state(scene):
    nodes = [node for tree in bpy.data.node_groups for node in tree.nodes]
    writers = [node for node in nodes if node.type == "OUTPUT_FILE"]
    formats = [each.format for node in writers for each in (node, *node.file_output_items)]
    groups = [node.node_tree for node in nodes if node.type == "GROUP"]
    return all_trees(scene), groups, [each.color_management for each in formats]


@pytest.mark.parametrize("prepare", SHOTS)
def test_a_look_leaves_the_files_as_they_were(scene, prepare, tmp_path):
    prepare(scene, tmp_path)
    before, own = written(scene, tmp_path), state(scene)
    scene.frame_set(1)
    ops.apply_look(preset="halftone")
    assert np.abs(written(scene, tmp_path) - before).max() < 0.5 / 255
    ops.remove_look()
    assert state(scene) == own


def test_a_node_added_after_the_look_and_its_fit_writes_the_same_too(scene, tmp_path):
    scale_lights(scene, 1 / 32)
    node = own_tree(scene, tmp_path)
    before = written(scene, tmp_path)
    tree, source = node.id_data, node.inputs[0].links[0].from_socket
    tree.nodes.remove(node)
    ops.apply_look(preset="halftone")
    ops.fit_tones()
    add_writer(tree, source, tmp_path)
    assert np.abs(written(scene, tmp_path) - before).max() < 1.5 / 255


def test_an_override_of_the_users_own_is_left_alone(scene, tmp_path):
    settings = own_tree(scene, tmp_path).format
    settings.color_management, settings.view_settings.view_transform = "OVERRIDE", "Raw"
    ops.apply_look(preset="halftone")
    ops.remove_look()
    assert (settings.color_management, settings.view_settings.view_transform) == ("OVERRIDE", "Raw")
