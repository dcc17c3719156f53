"""Render once, then composite the saved passes under many looks."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy
from bpy.types import Object, Scene

from rushing_place.blender.tree_builder import TreeBuilder, Wire
from rushing_place.effects.look import Look, Step
from rushing_place.scene.compositing.needs import needs_of
from rushing_place.scene.film.saved_passes import read_instead
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.scene.subject import set_subject

from .rendering import new_tree, set_size

_READING_ALL = Step.of("flat_colour"), Step.of("dither", anchor="surface"), Step.of("outline")


class SavedFrame:
    """Every layer and pass that any look reads, of a scene's current frame."""

    def __init__(self, scene: Scene, path: Path, subject: Object | None) -> None:
        self.scene, self.frame, self.subject = scene, scene.frame_current, subject
        apply_look(scene, Look.of(*_READING_ALL))
        scene.render.use_compositing = False
        settings = scene.render.image_settings
        settings.media_type, settings.color_depth = "MULTI_LAYER_IMAGE", "32"
        settings.exr_codec, scene.render.filepath = "NONE", str(path)
        bpy.ops.render.render(write_still=True, scene=scene.name)
        settings.media_type = "IMAGE"
        settings.file_format, settings.color_depth = "PNG", "8"
        remove_look(scene)
        self.image = bpy.data.images.load(str(path))

    def replay(self, look: Look | None = None) -> Scene:
        """A new scene at factory colour settings whose picture is the saved one."""
        scene = bpy.data.scenes.new("Replay")
        scene.render.compositor_device, scene.render.engine = "CPU", self.scene.render.engine
        scene.camera, scene.frame_current = self.scene.camera, self.frame
        set_size(scene, self.scene.render.resolution_x, self.scene.render.resolution_y)
        tree, output = new_tree(scene)
        layers = tree.nodes.new("CompositorNodeRLayers")
        layers.scene = scene
        tree.links.new(layers.outputs[0], output)
        for obj, needs in needs_of(self.scene.objects).items():
            if needs.kinds:  # They decide which layers a look reads.
                scene.collection.objects.link(obj)
        if look:
            apply_look(scene, look)
            if self.subject:
                set_subject(scene, [self.subject])
        read_instead(self.image, tree)
        for node in tree.nodes:
            if isinstance(node, bpy.types.CompositorNodeCryptomatteV2):  # or it would render again
                kind = node.layer_name.rpartition(".")[2]
                node.source, node.image = "IMAGE", self.image
                node.layer_name = f"{self.scene.view_layers[0].name}.{kind}"
        return scene

    def through(self, kind: str, **inputs: Wire) -> Scene:
        """The same with one of Blender's own nodes in place of a look."""
        scene = self.replay()
        tree = scene.compositing_node_group
        [link] = tree.links
        output = link.to_socket
        node = TreeBuilder(tree).add(kind, {0: link.from_socket, **inputs})
        tree.links.new(node.outputs[0], output)
        return scene


@contextmanager
def saved_frame(scene: Scene, frame: int, subject: Object | None = None) -> Iterator[SavedFrame]:
    known = set(bpy.data.all_ids)
    with tempfile.TemporaryDirectory() as folder:
        scene.frame_set(frame)
        yield SavedFrame(scene, Path(folder, "passes.exr"), subject)
        bpy.data.batch_remove(set(bpy.data.all_ids) - known)
