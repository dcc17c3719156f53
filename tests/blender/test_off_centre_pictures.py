"""A picture that is off centre, as in a viewport that shows only part of the camera's frame."""

import bpy
import numpy as np

from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.look import Look, Step
from rushing_place.scene.look import apply_look
from scripts.testbed.rendering import render, set_engine, set_size

SHIFT = 16


def test_a_wide_blur_moves_with_the_picture(scene):
    set_size(scene, 128, 72)
    set_engine(scene, "CYCLES", 1)
    tree = scene.compositing_node_group = bpy.data.node_groups.new("Mine", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    builder = TreeBuilder(tree)
    move = builder.add("CompositorNodeTranslate", {0: builder.add("CompositorNodeRLayers").outputs[0]})
    builder.add("NodeGroupOutput", {0: move.outputs[0]})
    glow = Step.of("two_tone", x_ray=True, depth_mask=False, edge_glow=0, glow=2, glow_size=100)
    apply_look(scene, Look.of(glow))
    centred = render(scene).astype(int)
    move.inputs["X"].default_value = SHIFT
    assert centred.std() > 10
    assert np.abs(render(scene)[:, 2 * SHIFT : -SHIFT] - centred[:, SHIFT : -2 * SHIFT]).max() <= 2
