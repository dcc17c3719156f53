"""What a render of a scene would hold: where its surfaces are, and what their materials need."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import bpy
import numpy as np
from bpy.types import Depsgraph, Image, Material, Mesh, Node, NodeTree, Scene
from numpy.typing import NDArray

from ...blender.arrays import read_array
from ...blender.originals import changed
from ..library import key_of
from .game_meshes import defeats_cycles

Points = NDArray[np.float64]

_BOXED = {"CURVES", "GREASEPENCIL", "POINTCLOUD", "VOLUME"}
_MOST_POINTS = 2_000_000  # for all the instances of one mesh; beyond that their boxes will do


@dataclass
class Survey:
    points: Points = field(default_factory=lambda: np.empty((0, 3)))
    missing_images: set[str] = field(default_factory=set)
    needs_eevee: bool = False


def survey(scene: Scene) -> Survey:
    """Through a temporary render engine, since only those are given the render's depsgraph."""
    found, errors = Survey(), []

    class Surveyor(bpy.types.RenderEngine):
        bl_idname = bl_label = "RP_SURVEYOR"

        def render(self, depsgraph: Depsgraph) -> None:
            try:
                _examine(depsgraph, found)
            except Exception as error:  # Blender would only print it.
                errors.append(error)

    bpy.utils.register_class(Surveyor)
    try:
        with changed(scene.render, engine=Surveyor.bl_idname):
            bpy.ops.render.render(scene=scene.name)
    finally:
        bpy.utils.unregister_class(Surveyor)
    if errors:
        raise errors[0]
    return found


def _examine(depsgraph: Depsgraph, found: Survey) -> None:
    shapes, places = {}, defaultdict(list)
    materials: set[Material | None] = set()
    for instance in depsgraph.object_instances:
        obj = instance.object
        # Text and old-style curves come a second time, as meshes.
        is_shape = obj.type in _BOXED or isinstance(obj.data, Mesh)
        is_seen = obj.visible_camera and not (obj.is_holdout or obj.is_shadow_catcher)
        if is_shape and is_seen and instance.show_self:
            key = obj.data.as_pointer()
            if key not in shapes:
                shapes[key] = np.array(obj.bound_box) if obj.type in _BOXED else _corners(obj.data)
                if obj.type not in _BOXED:
                    found.needs_eevee |= defeats_cycles(obj, np.array(instance.matrix_world))
            materials.update(slot.material for slot in obj.material_slots)
            places[key].append(np.array(instance.matrix_world))
    placed = [
        _placed(shapes[key], np.array(places[key])) for key in shapes if _has_size(shapes[key])
    ]
    points = np.concatenate([found.points, *placed])
    found.points = points[np.isfinite(points).all(axis=1)]
    for material in filter(None, materials):
        for node in _used_nodes(material.original.node_tree):
            found.needs_eevee |= node.type == "SHADERTORGB"
            if (image := getattr(node, "image", None)) and _is_missing(image):
                found.missing_images.add(bpy.path.basename(image.filepath) or image.name)


def _corners(mesh: Mesh) -> Points:
    """Of faces, since loose vertices do not render."""
    positions = read_array(mesh.vertices, "co", 3)
    used = read_array(mesh.loops, "vertex_index", 1, np.int32)[:, 0]
    return positions[np.bincount(used, minlength=len(positions)) > 0].astype(float)


def _has_size(points: Points) -> bool:
    return bool((points != points[:1]).any())


def _placed(points: Points, matrices: Points) -> Points:
    # Scaling to nothing is a common way to hide a part.
    matrices = matrices[matrices[:, :3, :3].any(axis=(1, 2))]
    if len(matrices) > 1 and len(points) * len(matrices) > _MOST_POINTS:
        ends = np.array([points.min(axis=0), points.max(axis=0)]).T
        points = np.array(np.meshgrid(*ends)).reshape(3, -1).T
    return (points @ matrices[:, :3, :3].transpose(0, 2, 1) + matrices[:, None, :3, 3]).reshape(
        -1, 3
    )


def _used_nodes(tree: NodeTree | None) -> Iterator[Node]:
    """Those that lead to an output. The product's own groups suit either engine."""
    ends = ("OUTPUT_MATERIAL", "GROUP_OUTPUT")
    nodes = [node for node in tree.nodes if node.type in ends] if tree else []
    feeders = defaultdict(list)
    for link in tree.links if tree else ():
        feeders[link.to_node].append(link.from_node)
    for node in nodes:
        nodes.extend(feeders.pop(node, ()))
    for node in {each for each in nodes if not each.mute}:
        if node.type == "GROUP" and not key_of(node.node_tree):
            yield from _used_nodes(node.node_tree)
        yield node


def _is_missing(image: Image) -> bool:
    """Asking for the size reads the file. Blender would paint the surface pink."""
    return image.source in ("FILE", "TILED") and not image.size[0]
