"""Having File Output nodes write in the scratch folder, from which the command delivers.

Left alone, they would write in place, perhaps over finished work.
"""

from pathlib import Path

import bpy
from bpy.types import Node, Scene
from bpy.utils import escape_identifier

from ..blender.keyframes import keyed_curves
from ..blender.output_paths import as_output_path
from ..scene.compositing.layer_writer import layer_writer
from ..scene.film.drivers import drivers_of
from ..scene.film.output_files import check_whole, file_outputs, node_files


class FileOutputs:
    def __init__(self, scene: Scene, frames: list[int], scratch: Path, with_own: bool) -> None:
        self._scene, self._layers = scene, layer_writer(scene)
        running = file_outputs(scene)
        self._layers = self._layers if self._layers in running else None
        self._own = [node for node in running if with_own and node != self._layers]
        remove_file_outputs(but=[*self._own, self._layers])
        self.targets: dict[int, list[str]] = {frame: [] for frame in frames}
        """For each frame, where the user's own nodes want their files."""
        for node in self._own:
            for frame, paths in zip(frames, node_files(scene, node, frames), strict=True):
                self.targets[frame] += map(str, paths)
        for index, node in enumerate(filter(None, [*self._own, self._layers])):
            # A still gets no frame number unless its name asks for one.
            node.directory, node.file_name = as_output_path(scratch / f"output-{index}"), "####"
            if node.format.media_type == "IMAGE":
                _number_items(node)
        if self._layers:
            self._layers.format.media_type = "MULTI_LAYER_IMAGE"
            self._layers.format.exr_codec, self._layers.format.use_exr_interleave = "NONE", True

    @property
    def has_layers(self) -> bool:
        return self._layers is not None

    def written(self, frame: int) -> dict[str, object]:
        """Where that frame's files are, the user's in the order of `targets`."""
        own = [path for node in self._own for path in self._files(node, frame)]
        for path in filter(Path.exists, map(Path, own)):
            check_whole(path)
        return {"outputs": own, "layers": self._layers and self._files(self._layers, frame)[0]}

    def _files(self, node: Node, frame: int) -> list[str]:
        return [str(path) for path in node_files(self._scene, node, [frame])[0]]


def _number_items(node: Node) -> None:
    """An item's name is part of its file's, and could lead out of the folder."""
    tree = node.id_data
    curves = [*keyed_curves(tree), *drivers_of(tree)]

    def path_of(name: str) -> str:
        return f'{node.path_from_id()}.file_output_items["{escape_identifier(name)}"]'

    for index, item in enumerate(node.file_output_items):
        old, item.name = item.name, f"-{index}-"
        for curve in [each for each in curves if each.data_path.startswith(path_of(old))]:
            curve.data_path = curve.data_path.replace(path_of(old), path_of(item.name), 1)


def remove_file_outputs(but: list[Node | None]) -> None:
    for tree in bpy.data.node_groups:
        for node in [each for each in tree.nodes if each.type == "OUTPUT_FILE" and each not in but]:
            # Not muted, since a keyframe could undo that.
            tree.nodes.remove(node)
