"""All baked objects share one set of images, and each records which square of them is its own.

So objects go on sharing meshes and materials, and one that is not baked keeps its live light.
The backs of an object's faces have a second square, or else are lit live.
"""

from collections.abc import Iterable

import bpy
import numpy as np
from bpy.types import Image, Node, NodeTree, Object
from numpy.typing import NDArray

from ...blender.images import pixels_of
from ...blender.names import RP_LIGHT_BACK_TILE, RP_LIGHT_MAP, RP_LIGHT_MAPS, RP_LIGHT_TILE
from ...blender.tree_builder import TreeBuilder
from ...blender.tree_layout import arrange
from ...errors import UserError
from ..library import node_group
from .targets import lit_by_maps

LAYERS = ("Sun", "Lamps", "Dusk Lamps", "Occlusion")
LARGEST_ATLAS = 4096
Maps = dict[str, NDArray[np.float32]]

_INPUTS = {"Use Baked": "Float", "Baked Light": "Color", "Baked Occlusion": "Float"}


def read_atlas(tile: str = RP_LIGHT_TILE) -> dict[Object, Maps]:
    """The maps of each baked object in the file that has this tile."""
    found, pixels = {}, {}
    for obj in bpy.data.objects:
        is_baked = RP_LIGHT_TILE in obj and obj[RP_LIGHT_TILE][2] > 0 and obj.library is None
        if is_baked and tile in obj and (group := _group_of(obj)):
            if group not in pixels:
                pixels[group] = {
                    name: pixels_of(group.nodes[name].image)[..., :3] for name in LAYERS
                }
            side = max(len(each) for each in pixels[group].values())
            x, y, size = (round(part * side) for part in obj[tile])
            found[obj] = {
                name: np.broadcast_to(each, (side, side, 3))[y : y + size, x : x + size]
                for name, each in pixels[group].items()
            }
    return found


def atlas_side(sizes: Iterable[int]) -> int:
    area, side = sum(size**2 for size in sizes), 1
    while side**2 < area:
        side *= 2
    if side > LARGEST_ATLAS:
        raise UserError(
            f"The maps would not fit in {LARGEST_ATLAS} pixels. Use a larger texel size."
        )
    return side


def write_atlas(baked: dict[Object, Maps], backs: dict[Object, Maps]) -> None:
    """Replace the atlas by one with just these objects, and link their materials to it."""
    tiles = {(obj, RP_LIGHT_TILE): maps for obj, maps in baked.items()}
    tiles |= {(obj, RP_LIGHT_BACK_TILE): maps for obj, maps in backs.items()}
    sizes = {key: len(maps["Sun"]) for key, maps in tiles.items()}
    side, used = atlas_side(sizes.values()), 0
    layers = {name: np.zeros((side, side, 3), np.float32) for name in LAYERS}
    _unwire()
    for obj, tile in sorted(sizes, key=lambda each: -sizes[each]):
        # Along a Z-order curve, squares that come largest first leave no gaps.
        digits = f"{used:026b}"
        x, y, size = int(digits[1::2], 2), int(digits[::2], 2), sizes[obj, tile]
        used += size**2
        for name in LAYERS:
            layers[name][y : y + size, x : x + size] = tiles[obj, tile][name]
        obj[tile] = [x / side, y / side, size / side]
        obj.update_tag()
    if not baked:
        return
    group = _new_group(layers)
    for cel in {node for obj in baked for node in lit_by_maps(obj)}:
        builder, (left, top) = TreeBuilder(cel.id_data), cel.location_absolute
        maps = builder.add("ShaderNodeGroup", node_tree=group, location=(left - 220, top - 700))
        for name in _INPUTS:
            builder.feed(cel.inputs[name], maps.outputs[name])


def _is_maps(node: Node) -> bool:
    return node.type == "GROUP" and node.node_tree is not None and RP_LIGHT_MAPS in node.node_tree


def _group_of(obj: Object) -> NodeTree | None:
    trees = [slot.material.node_tree for slot in obj.material_slots if slot.material]
    groups = (node.node_tree for tree in trees for node in tree.nodes if _is_maps(node))
    return next((group for group in groups if _has_images(group)), None)


def _has_images(group: NodeTree) -> bool:
    return all(getattr(group.nodes.get(name), "image", None) for name in LAYERS)


def _unwire() -> None:
    for obj in bpy.data.objects:
        if RP_LIGHT_TILE in obj and obj.library is None:
            del obj[RP_LIGHT_TILE]
            obj.pop(RP_LIGHT_BACK_TILE, None)
            obj.update_tag()
    for tree in (each.node_tree for each in bpy.data.materials if each.library is None):
        for node in list(filter(_is_maps, tree.nodes)) if tree else ():
            tree.nodes.remove(node)
    for blocks in (bpy.data.node_groups, bpy.data.images):
        bpy.data.batch_remove(
            [each for each in blocks if RP_LIGHT_MAPS in each and each.library is None]
        )


def _packed(name: str, light: NDArray[np.float32]) -> Image:
    light = light if light.any() else light[:1, :1]
    image = bpy.data.images.new(f"RP Baked {name}", *light.shape[:2], float_buffer=True)
    image[RP_LIGHT_MAPS] = True
    image.pixels.foreach_set(np.pad(light, ((0, 0), (0, 0), (0, 1)), constant_values=1).ravel())
    image.pack()
    return image


def _new_group(layers: Maps) -> NodeTree:
    group = bpy.data.node_groups.new("RP Light Maps", "ShaderNodeTree")
    group[RP_LIGHT_MAPS] = True
    for name, kind in _INPUTS.items():
        group.interface.new_socket(name, in_out="OUTPUT", socket_type=f"NodeSocket{kind}")
    builder = TreeBuilder(group)
    front, back = (
        builder.add("ShaderNodeAttribute", attribute_type="OBJECT", attribute_name=name).outputs[1]
        for name in (RP_LIGHT_TILE, RP_LIGHT_BACK_TILE)
    )
    is_back = builder.add("ShaderNodeNewGeometry").outputs["Backfacing"]
    sides = {0: is_back, 4: front, 5: back}
    corner = builder.add("ShaderNodeMix", sides, data_type="VECTOR").outputs[1]
    size, front_size = (
        builder.add("ShaderNodeSeparateXYZ", {0: each}).outputs["Z"] for each in (corner, front)
    )
    # Maps that no longer fit are switched off at the front's tile.
    is_used = builder.math("GREATER_THAN", builder.math("MINIMUM", size, front_size), 0)
    own = builder.add("ShaderNodeUVMap", uv_map=RP_LIGHT_MAP).outputs[0]
    place = builder.vector_math("MULTIPLY_ADD", own, size, corner)
    read = {
        name: builder.add("ShaderNodeTexImage", {0: place}, name=name, image=_packed(name, light))
        for name, light in layers.items()
    }
    colours = {name: node.outputs["Color"] for name, node in read.items()}
    occlusion = colours.pop("Occlusion")
    light = builder.add("ShaderNodeGroup", colours, node_tree=node_group("light_by_hour"))
    wires = (is_used, light.outputs[0], occlusion)
    builder.add("NodeGroupOutput", dict(zip(_INPUTS, wires, strict=True)))
    arrange(group)
    return group
