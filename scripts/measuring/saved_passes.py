"""Render once, then composite the saved passes many times, so that only compositing is timed."""

from pathlib import Path
from typing import Any

import bpy

from rushing_place.effects.look import Look
from rushing_place.scene.look import apply_look
from rushing_place.scene.passes import PASSES

from .rendering import new_tree, set_size

FULL_HD = 1920, 1080


def save_passes(scene: Any, path: Path) -> Any:
    set_size(scene, *FULL_HD)
    for setting, _ in PASSES.values():
        setattr(scene.view_layers[0], setting, True)
    scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
    scene.render.image_settings.color_depth = "32"
    scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True, scene=scene.name)
    return bpy.data.images.load(str(path))


def replay(passes: Any) -> Any:
    """A new scene at factory colour settings whose picture is the saved one."""
    scene: Any = bpy.data.scenes.new("Replay")
    scene.render.compositor_device = "CPU"
    set_size(scene, *FULL_HD)
    tree, output = new_tree(scene)
    saved = tree.nodes.new("CompositorNodeImage")
    saved.name, saved.image = "Saved", passes
    tree.links.new(saved.outputs[0], output)
    return scene


def replay_look(passes: Any, look: Look) -> Any:
    scene = replay(passes)
    apply_look(scene, look)
    tree = scene.compositing_node_group
    for node in [each for each in tree.nodes if each.bl_idname == "CompositorNodeRLayers"]:
        for link in [link for output in node.outputs for link in output.links]:
            tree.links.new(tree.nodes["Saved"].outputs[link.from_socket.name], link.to_socket)
        tree.nodes.remove(node)
    return scene
