"""Real renders as arrays. Row 0 is at the bottom, as in Blender."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Node, NodeSocket, NodeTree, Scene
from mathutils import Vector
from numpy.typing import NDArray

from rushing_place.blender.images import image_pixels

from .slide import Array

Triple = Sequence[float] | Vector
"""A place, a size or a colour."""


def set_size(scene: Scene, width: int, height: int) -> None:
    render = scene.render
    render.resolution_x, render.resolution_y, render.resolution_percentage = width, height, 100


def set_engine(scene: Scene, engine: str, samples: int) -> None:
    scene.render.engine = engine
    scene.cycles.samples = scene.eevee.taa_render_samples = samples
    scene.cycles.use_denoising = False


def render(scene: Scene) -> NDArray[np.uint8]:
    """The PNG that a user would get, which alone shows Blender's output dither."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "frame.png")
        scene.render.filepath = str(path)
        bpy.ops.render.render(write_still=True, scene=scene.name)
        return np.rint(image_pixels(path) * 255).astype(np.uint8)


def save_picture(pixels: Array, path: Path, quality: int = 88) -> None:
    """Write what `render` gives as a PNG or a JPEG."""
    image = bpy.data.images.new(path.stem, pixels.shape[1], pixels.shape[0])
    image.pixels.foreach_set((pixels / 255).astype(np.float32).ravel())
    image.file_format = "PNG" if path.suffix == ".png" else "JPEG"
    image.save(filepath=str(path), quality=quality)


def cpu_seconds(scene: Scene) -> float:
    """What one render costs, summed over all threads."""
    start = time.process_time()
    bpy.ops.render.render(scene=scene.name)
    return time.process_time() - start


def new_tree(scene: Scene) -> tuple[NodeTree, NodeSocket]:
    """Give the scene an empty compositor tree. Returns it and its output socket."""
    tree = bpy.data.node_groups.new("Theirs", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    scene.compositing_node_group = tree
    return tree, tree.nodes.new("NodeGroupOutput").inputs[0]


def image_node(tree: NodeTree, pixels: Array) -> Node:
    """A node that gives these numbers: height by width by one, three or four channels."""
    height, width = pixels.shape[:2]
    given = pixels.reshape(height, width, -1)
    full = np.ones((height, width, 4), np.float32)
    full[..., : max(given.shape[2], 3)] = given
    image = bpy.data.images.new("Picture", width, height, alpha=True, float_buffer=True)
    image.pixels.foreach_set(full.ravel())
    node = tree.nodes.new("CompositorNodeImage")
    node.image = image
    return node


def linear(shown: Array | float) -> Array:
    return np.where(shown <= 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4)


def show_picture(scene: Scene, shown: Array) -> None:
    """Make the scene render this picture, given as displayed values from 0 to 1."""
    tree, output = new_tree(scene)
    tree.links.new(image_node(tree, linear(shown)).outputs[0], output)
    scene.view_settings.view_transform = "Standard"
    # An effect that reads passes has the scene rendered too, so leave it nothing to see.
    bpy.data.batch_remove([each for each in scene.objects if each.type == "MESH"])
    set_engine(scene, "CYCLES", 1)
    set_size(scene, shown.shape[1], shown.shape[0])


def scale_lights(scene: Scene, strength: float) -> None:
    """Multiply every lamp, and a plain world."""
    for light in bpy.data.lights:
        light.energy *= strength
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value *= strength
