"""The compositor's groups on arrays, for footage."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Node, NodeSocket
from numpy.typing import NDArray

from ...backends.arrays import from_blender, pictures_in, to_blender
from ...blender.images import image_pixels
from ...blender.tree_builder import TreeBuilder, Wire, socket_name
from ...effects.frame import FRAME_INPUTS
from ...effects.look import Look
from .scene_trees import add_tree
from .stack import link_effects, new_effect_node, supply_effects


class Stylizer:
    """Takes and gives the arrays that `backends.arrays` describes. It adds a scene of its own."""

    def __init__(self, look: Look) -> None:
        self._scene = bpy.data.scenes.new("Footage")
        render = self._scene.render
        render.compositor_device, render.resolution_percentage = "CPU", 100
        settings = render.image_settings
        settings.file_format, settings.color_mode = "OPEN_EXR", "RGBA"
        settings.color_depth, settings.exr_codec = "32", "NONE"

        tree = bpy.data.node_groups.new("Footage", "CompositorNodeTree")
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        add_tree(self._scene, tree)
        self._builder = TreeBuilder(tree)
        self._effects = [new_effect_node(tree, step) for step in look.steps]
        self._shown = look.steps[-1].effect.shown
        self._output = self._builder.add("NodeGroupOutput")

    def __call__(self, inputs: Mapping[str, Any]) -> NDArray[Any]:
        pictures = pictures_in(inputs)
        render = self._scene.render
        render.resolution_y, render.resolution_x = pictures["image"].shape[:2]
        lasting = set(self._builder.tree.nodes)
        nodes = {name: self._source(name, pictures.get(name, inputs[name])) for name in inputs}
        sockets = {name: node.outputs[0] for name, node in nodes.items()}
        try:
            supply_effects(self._effects, lambda _, name: sockets.get(name))
            link_effects(self._effects, sockets["image"])
            picture = self._effects[-1].outputs[socket_name(self._shown)]
            if self._shown != "image":
                picture = self._with_alpha(picture, sockets["image"])
            self._builder.feed(self._output.inputs[0], picture)
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "frame.exr")
                bpy.ops.render.render(scene=self._scene.name)
                bpy.data.images["Render Result"].save_render(str(path), scene=self._scene)
                return from_blender(image_pixels(path), pictures["image"])
        finally:
            bpy.data.batch_remove([nodes[name].image for name in pictures])
            for node in set(self._builder.tree.nodes) - lasting:
                self._builder.tree.nodes.remove(node)

    def _with_alpha(self, layer: NodeSocket, picture: NodeSocket) -> NodeSocket:
        alpha = self._builder.add("CompositorNodeSeparateColor", {0: picture}).outputs["Alpha"]
        wires: dict[str, Wire] = {"Image": layer, "Alpha": alpha, "Type": "Replace Alpha"}
        return self._builder.add("CompositorNodeSetAlpha", wires).outputs[0]

    def _source(self, name: str, value: NDArray[np.float32]) -> Node:
        if not FRAME_INPUTS[name].varies:
            parts = dict(enumerate(np.resize(value, 3).tolist()))
            return self._builder.add("ShaderNodeCombineXYZ", parts)
        height, width, _ = value.shape
        image = bpy.data.images.new(name, width, height, alpha=True, float_buffer=True)
        image.pixels.foreach_set(to_blender(value).ravel())
        return self._builder.add("CompositorNodeImage", image=image)
