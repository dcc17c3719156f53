"""Small renders of a shot, made in a copy of its scene so that the scene itself is not touched."""

import math
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

import bpy
import numpy as np
from bpy.types import NodeSocket, NodeTree, Scene

from ...blender.keyframes import unshare_actions
from ...blender.links import relink
from ...blender.names import RP_KEY, RP_ROLE
from ...blender.output_paths import as_output_path
from ...blender.tree_builder import TreeBuilder, Wire
from ...effects.colour import LUMINANCE
from ...effects.fitting import SAMPLE_PIXELS, Floats, Sample
from ...errors import UserError, cause_of
from . import passes, stack
from .host_tree import look_node, look_output, look_tree, output_node
from .pixel_sizes import scale_pixel_sizes
from .scene_trees import all_trees, replace_tree
from .stylizer import image_pixels
from .tone import look_exposure
from .view_skipping import restore_view

_OFF = ["use_sequencer", "use_stamp", "use_multiview", "use_render_cache", "use_crop_to_border"]
_OFF += ["use_persistent_data", "use_single_layer"]
_OFF += ["use_border"]  # Cut off by a render region, a floor would pass for a thing on its own.


class Sampler:
    """Use it within `scratch_data`."""

    def __init__(
        self, scene: Scene, wanted: Collection[str] = (), kept: int = 0, pixels: int = SAMPLE_PIXELS
    ) -> None:
        """`wanted` names the passes of a `Sample` to take besides depth, but not the subject.

        The look keeps its first `kept` effects, for `picture_at`.
        """
        self._scene = copy = scene.copy()
        scale = size_with(scene, pixels)[1] / scene.render.resolution_y
        for tree in dict.fromkeys(all_trees(copy)):
            replace_tree(copy, tree, own := _harmless_copy(tree, scene, copy))
            scale_pixel_sizes(own, scale)
        self._builder = TreeBuilder(look_tree(copy))
        self._exposed = look_exposure(copy).node.outputs[0]
        self._is_denoised = scene.cycles.use_denoising
        _make_quick(copy, pixels)
        restore_view(self._builder.tree)
        displayed = look_node(self._builder.tree, "displayed").outputs[0]
        effects = stack.effect_nodes(copy)
        self._picture = effects[kept - 1].outputs["Image"] if kept else displayed
        relink(self._picture, look_output(self._builder.tree).inputs[0])
        for node in effects[kept:]:
            self._builder.tree.nodes.remove(node)
        passes.drop_unused_suppliers(copy)
        self._displayed = displayed
        self._given: NodeSocket | None = None
        context = bpy.context
        # A new Render Layers node leaves one user too many on the context's scene.
        with context.temp_override(scene=copy):
            found = {name: passes.supply(copy, name) for name in ("depth", *wanted)}
        self._passes = {name: each for name, each in found.items() if each}

    def light_at(self, frame: int) -> Sample:
        """Linear light, after the user's own compositing and the look's exposure."""
        numbers = {name: self._one_number(name, each) for name, each in self._passes.items()}
        found = self._render({"image": self._exposed, **numbers}, frame)
        image = np.nan_to_num(found.pop("image")).clip(0, 1e6)
        return Sample(image, **{name: np.nan_to_num(each[..., 0]) for name, each in found.items()})

    def passes_at(self, frame: int) -> dict[str, Floats]:
        """That light as "image", and each pass with all its channels, fit to be looked at."""
        self._scene.cycles.use_denoising = self._is_denoised
        found = self._render({"image": self._exposed, **self._passes}, frame)
        return {name: np.nan_to_num(each) for name, each in found.items()}

    def picture_at(self, frame: int) -> Sample:
        """As displayed, after the effects that were kept."""
        return Sample(np.nan_to_num(self._render({"image": self._picture}, frame)["image"]))

    def displayed(self, samples: Sequence[Sample], stops: float) -> list[Sample]:
        """Through the view transform, with more exposure. Nothing can be sampled after this."""
        light = np.concatenate([each.image for each in samples])
        light[..., :3] *= 2**stops
        height, width, _ = light.shape
        self._scene.render.resolution_x, self._scene.render.resolution_y = width, height
        image = bpy.data.images.new("Samples", width, height, alpha=True, float_buffer=True)
        image.pixels.foreach_set(np.dstack([light[..., :3], np.ones_like(light[..., 3])]).ravel())
        given = self._builder.add("CompositorNodeImage", image=image).outputs[0]
        for socket in [link.to_socket for link in (self._given or self._exposed).links]:
            relink(given, socket)
        self._given = given
        # With no Render Layers left, a render only composites.
        tree = self._builder.tree
        for other in set(all_trees(self._scene)) - {tree}:
            replace_tree(self._scene, other, None)
        for node in set(tree.nodes) - {given.node, output_node(tree)}:
            if node.get(RP_ROLE) not in ("head", "displayed"):
                tree.nodes.remove(node)
        shown = self._render({"shown": self._displayed}, self._scene.frame_end)["shown"]
        shown[..., 3] = light[..., 3]
        parts = np.split(shown, len(samples))
        return [each._replace(image=part) for part, each in zip(parts, samples, strict=True)]

    def _one_number(self, name: str, source: NodeSocket) -> NodeSocket:
        if name == "objects":
            return self._builder.add("ShaderNodeSeparateXYZ", {0: source}).outputs[0]
        if source.type == "VALUE":
            return source
        wires: dict[int, Wire] = {0: source, 1: LUMINANCE}
        return self._builder.add("ShaderNodeVectorMath", wires, operation="DOT_PRODUCT").outputs[1]

    def _render(self, sources: dict[str, NodeSocket], frame: int) -> dict[str, Floats]:
        writer = self._builder.add("CompositorNodeOutputFile", file_name="", save_as_render=False)
        writer.format.media_type, writer.format.file_format = "IMAGE", "OPEN_EXR"
        writer.format.color_mode, writer.format.color_depth = "RGBA", "32"
        for name, source in sources.items():
            writer.file_output_items.new("RGBA", name).save_as_render = False
            relink(source, writer.inputs[name])
        with tempfile.TemporaryDirectory() as folder:
            writer.directory = as_output_path(Path(folder))
            self._scene.render.filepath = f"{writer.directory}/frame"
            self._scene.frame_start = self._scene.frame_end = frame
            try:
                # A still would be of the frame that the context's scene is on.
                bpy.ops.render.render(animation=True, scene=self._scene.name)
            except RuntimeError as error:
                raise UserError(f"Cannot sample the shot's tones: {cause_of(error)}") from None
            self._builder.tree.nodes.remove(writer)
            return {name: image_pixels(next(Path(folder).glob(f"{name}*"))) for name in sources}


def _harmless_copy(tree: NodeTree, scene: Scene, copy: Scene) -> NodeTree:
    """A tree that reads the scene's copy, and writes no file and no Viewer, however nested."""
    tree = tree.copy()
    unshare_actions(tree)  # Removing a node deletes its keyframes, from whoever shares the action.
    for node in list(tree.nodes):
        if node.type in ("OUTPUT_FILE", "VIEWER"):
            tree.nodes.remove(node)
        elif getattr(node, "node_tree", None) and RP_KEY not in node.node_tree:
            node.node_tree = _harmless_copy(node.node_tree, scene, copy)
        elif getattr(node, "scene", None) == scene:
            layer, node.scene = getattr(node, "layer", None), copy
            if layer:
                node.layer = layer
    return tree


def size_with(scene: Scene, pixels: int) -> tuple[int, int]:
    """The width and height of a frame of the scene's shape that has about this many pixels."""
    width, height = scene.render.resolution_x, scene.render.resolution_y
    scale = math.sqrt(pixels / (width * height))
    return round(width * scale), round(height * scale)


def _make_quick(scene: Scene, pixels: int) -> None:
    """The size depends only on the frame's shape, so that a draft and a final get the same fit."""
    render = scene.render
    render.resolution_x, render.resolution_y = size_with(scene, pixels)
    render.resolution_percentage = 100
    render.use_compositing = render.save_output = render.use_overwrite = True
    render.image_settings.media_type = "IMAGE"
    for name in _OFF:
        setattr(render, name, False)
    scene.cycles.samples, scene.eevee.taa_render_samples = 16, 8
    # Adaptive sampling would stop sooner in a dim scene, and not every Blender has a denoiser.
    scene.cycles.use_adaptive_sampling = scene.cycles.use_denoising = False
    for layer in scene.view_layers:
        layer.samples = 0
