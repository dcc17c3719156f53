"""Flat sheets before an orthographic camera, for tests of what passes see."""

from itertools import pairwise

import bpy
from pictures import only
from stages import glowing

from scripts.testbed.rendering import render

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


def with_nodes(obj, *kinds):
    group = bpy.data.node_groups.new("Nodes", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    nodes = [group.nodes.new(kind) for kind in ("NodeGroupInput", *kinds, "NodeGroupOutput")]
    for earlier, later in pairwise(nodes):
        group.links.new(earlier.outputs[0], later.inputs[0])
    obj.modifiers.new("Nodes", "NODES").node_group = group
    return nodes[1:-1]


def in_collection(scene, name, obj):
    collection = bpy.data.collections.new(name)
    scene.collection.children.link(collection)
    obj.users_collection[0].objects.unlink(obj)
    collection.objects.link(obj)
