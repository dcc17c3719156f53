"""However a shot is edited, the passes' silhouettes lie within a pixel of the picture's."""

import random

import bpy
import numpy as np
import pytest
from pictures import only
from stages import glowing, stage

from rushing_place.blender.links import output_node, source_of
from rushing_place.scene.compositing.host_tree import look_node, look_tree
from rushing_place.scene.compositing.layers import picture_layers
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.look import apply_look
from rushing_place.ui.look.passes import keep_up
from scripts.testbed.rendering import render


def own_layers(scene):
    return [layer for layer in scene.view_layers if "rp_rest_layer" not in layer]


def toggle_collection(scene, chance):
    collection = chance.choice(chance.choice(own_layers(scene)).layer_collection.children[1:])
    name = chance.choice(["exclude", "exclude", "indirect_only"])
    setattr(collection, name, not getattr(collection, name))


def add_box(scene, chance):
    collection = bpy.data.collections.new("Props")
    scene.collection.children.link(collection)
    place = chance.uniform(-2, 2), chance.uniform(-1, 1), chance.uniform(-9, -7)
    bpy.ops.mesh.primitive_cube_add(size=0.8, location=place, rotation=place)
    box = glowing(1)
    box.users_collection[0].objects.unlink(box)
    collection.objects.link(box)


def overlay_layer(scene, chance):
    tree, layer = look_tree(scene), scene.view_layers.new("Over")
    layer.update()
    for collection in layer.layer_collection.children[1:]:
        collection.exclude = chance.random() < 0.5
    over, layers = (tree.nodes.new(f"CompositorNode{kind}") for kind in ("AlphaOver", "RLayers"))
    layers.layer, start = layer.name, look_node(tree, "start").inputs[0]
    tree.links.new(source_of(start), over.inputs[0])
    tree.links.new(layers.outputs[0], over.inputs[1])
    tree.links.new(over.outputs[0], start)


def replace_layer(scene, chance):
    old = chance.choice(picture_layers(scene)).layer
    scene.view_layers.new("New")
    scene.view_layers.remove(old)


def cut_to_camera(scene, chance):
    bpy.ops.object.camera_add(location=(chance.uniform(-1, 1), 0, 0), rotation=(0, 0, 0.4))
    scene.camera = camera = bpy.context.object
    camera.users_collection[0].objects.unlink(camera)
    scene.collection.objects.link(camera)
    camera.data.lens, camera.data.shift_y = chance.uniform(25, 50), chance.uniform(-0.1, 0.1)


def toggle_blur(scene, chance):
    """Too slight to move an edge."""
    dof = scene.camera.data.dof
    owner, name = chance.choice([(dof, "use_dof"), (scene.render, "use_motion_blur")])
    dof.aperture_fstop = 1000
    setattr(owner, name, not getattr(owner, name))


def rename(scene, chance):
    named = chance.choice([scene.view_layers, scene.objects, scene.collection.children, [scene]])
    chance.choice(named[:]).name = chance.choice(["A.b", 'Say "é"', "RP Surfaces", "Sharp"])


def undo(scene, chance):
    for step in [bpy.ops.ed.undo] * chance.randint(1, 2) + [bpy.ops.ed.redo] * chance.randint(0, 1):
        if step.poll():
            step()


EDITS = [toggle_collection, add_box, overlay_layer, replace_layer, cut_to_camera, rename, undo]
EDITS += [toggle_blur] * 2


def silhouettes(scene):
    """Of the picture, of its depth, and of the rest positions that the extra layer found."""
    tree, effect = look_tree(scene), effect_nodes(scene)[1]
    output, rest = output_node(tree).inputs[0], source_of(effect.inputs["Rest"]).node
    finish, probe = source_of(output), [tree.nodes.new("CompositorNodeCombineColor")]
    tree.links.new(look_node(tree, "start").outputs[0], probe[0].inputs[0])
    for index, depth in enumerate([effect.inputs["Depth"], rest.inputs["Layer Depth"]], 1):
        probe.append(near := tree.nodes.new("ShaderNodeMath"))
        near.operation, near.inputs[1].default_value = "LESS_THAN", 100
        tree.links.new(source_of(depth), near.inputs[0])
        tree.links.new(near.outputs[0], probe[0].inputs[index])
    tree.links.new(probe[0].outputs[0], output)
    found = render(scene)[..., :3] > 160
    tree.links.new(finish, output)
    for node in probe:
        tree.nodes.remove(node)
    return np.moveaxis(found, 2, 0)


def near(mask):
    padded, (rows, columns) = np.pad(mask, 1), mask.shape
    return np.any([padded[y : y + rows, x : x + columns] for y in range(3) for x in range(3)], 0)


@pytest.mark.parametrize(
    ("seed", "engine"), [*((seed, "CYCLES") for seed in range(4)), (4, "BLENDER_EEVEE")]
)
@pytest.mark.undo
def test_passes_agree_with_the_picture_after_any_edits(scene, seed, engine):
    chance, done, shown = random.Random(seed), [], 0
    stage(scene, (64, 40), engine)
    scene.render.film_transparent = True
    for _ in range(3):
        add_box(scene, chance)
    apply_look(scene, only("dither", anchor="surface"))
    for _ in range(20):
        bpy.ops.ed.undo_push()
    for turn in range(12 if engine == "CYCLES" else 6):
        done.append(edit := chance.choice(EDITS))
        edit(bpy.context.scene, chance)
        if edit is not undo:
            bpy.ops.ed.undo_push()
        bpy.context.view_layer.update()
        keep_up(bpy.context.scene)  # Left to a timer while an extra layer is the active one.
        if turn % 2:
            picture, *passes = silhouettes(bpy.context.scene)
            shown += picture.sum()
            for each in passes:
                stray = (each & ~near(picture)) | (picture & ~near(each))
                assert stray[1:-1, 1:-1].sum() <= 1, [each.__name__ for each in done]
    assert shown > 50
