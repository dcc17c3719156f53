"""Saving what a look reads, beside the render, so that the shot can be restyled without one."""

from contextlib import suppress
from itertools import pairwise

import bpy
import numpy as np
from bpy.types import Image, Node, NodeSocket, NodeTree, Scene

from ...blender.links import relink, source_of
from ...blender.names import RP_REPLAYED, RP_ROLE
from ...blender.originals import LOOK
from ...blender.tree_builder import TreeBuilder
from ...effects.frame import camera_inputs
from ..camera.framing import projection_of
from ..compositing import host_tree, passes, tone
from ..compositing.exr_layout import DISPLAYED, PASS_LAYERS
from ..compositing.host_tree import look_node, look_output, look_tree
from ..look import has_look


def add_pass_writer(scene: Scene) -> Node:
    """A File Output node for the displayed picture and every pass, with no path yet."""
    picture = _displayed_picture(scene)
    builder = TreeBuilder(look_tree(scene))
    writer = builder.add("CompositorNodeOutputFile", label="Saved Passes", save_as_render=False)
    writer.format.media_type = "MULTI_LAYER_IMAGE"
    # Half floats would move tones across the thresholds of marks.
    writer.format.color_depth, writer.format.exr_codec = "32", "NONE"
    layers: dict[str, NodeSocket | None] = {DISPLAYED: picture}
    layers |= {layer.exr[0]: _source(scene, name) for name, layer in PASS_LAYERS.items()}
    for name, source in layers.items():
        if source is not None:
            writer.file_output_items.new({"VALUE": "FLOAT"}.get(source.type, source.type), name)
            builder.feed(writer.inputs[name], source)
    return writer


def frame_numbers(scene: Scene) -> dict[str, float | list[float]]:
    """The frame inputs that are one number or vector for the whole of the current frame."""
    render, graph = scene.render, bpy.context.evaluated_depsgraph_get()
    camera = scene.camera.evaluated_get(graph)
    rays = camera_inputs(camera.matrix_world, projection_of(camera, graph))
    aspect = render.pixel_aspect_x / render.pixel_aspect_y
    numbers = {"pixel_aspect": aspect, "frame_number": float(scene.frame_current)}
    return numbers | {name: ray.tolist() for name, ray in rays.items()}


def cut_numbers(scene: Scene) -> dict[str, list[float]]:
    """The frame inputs that say how much a cropped render region leaves out, if there is one.

    In the compositor, RP Crop gives them.
    """
    render = scene.render
    if not (render.use_border and render.use_crop_to_border):
        return {}
    whole = (
        np.array([render.resolution_x, render.resolution_y]) * render.resolution_percentage // 100
    )
    corners = (render.border_min_x, render.border_min_y), (render.border_max_x, render.border_max_y)
    start, end = np.floor(np.multiply(corners, whole, dtype=np.float32)).tolist()  # as in Blender
    return {"cut_before": [*start, 0.0], "cut_after": [*(whole - end).tolist(), 0.0]}


def read_instead(saved: Image, tree: NodeTree) -> None:
    """Replace a tree's Render Layers by a multilayer image, so that rendering only composites."""
    tree[RP_REPLAYED] = True
    for layers in [node for node in tree.nodes if node.bl_idname == "CompositorNodeRLayers"]:
        node = TreeBuilder(tree).add("CompositorNodeImage", image=saved)
        with suppress(TypeError):  # it has no such layer, and so no such passes
            node.layer = layers.layer
            for link in [link for output in layers.outputs for link in output.links]:
                name = link.from_socket.name
                relink(node.outputs.get("Combined" if name == "Image" else name), link.to_socket)
        tree.nodes.remove(layers)


def _source(scene: Scene, name: str) -> NodeSocket | None:
    if name != "mask":
        return passes.supply(scene, name)
    # Footage has one mask for all effects, so a shot with different ones saves none.
    nodes = look_tree(scene).nodes
    mattes = {node.matte_id: node for node in nodes if node.get(RP_ROLE) == "mask"}
    matte = mattes.popitem()[1].outputs["Matte"] if len(mattes) == 1 else None
    return passes.with_picture(scene, name, matte)


def _displayed_picture(scene: Scene) -> NodeSocket:
    if has_look(scene):
        return look_node(look_tree(scene), "displayed").outputs[0]
    # The nodes that begin a look make that picture. On a branch, they leave the render alone.
    tree = host_tree.editable_tree(scene, LOOK)
    builder = TreeBuilder(tree)
    head = tone.head_nodes(builder, scene)
    builder.feed(head[0].inputs[0], source_of(look_output(tree).inputs[0]))
    for earlier, later in pairwise(head):
        builder.feed(later.inputs[0], earlier.outputs[0])
    return head[-1].outputs[0]
