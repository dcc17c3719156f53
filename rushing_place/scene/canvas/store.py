"""Where a canvas keeps its paint: in a node group of its own, which materials use as the mask.

The group holds the tiles as packed images, and the dabs that made them, from which they can be
made again at another resolution. Undo, autosave and appending carry both.
"""

import uuid
from itertools import groupby

import bpy
import numpy as np
from bpy.types import Image, NodeTree
from numpy.typing import NDArray

from ...blender.images import pixels_of
from ...blender.names import RP_CANVAS_STAMP, RP_CELL, RP_DABS, RP_KEY, RP_TILES
from ...errors import UserError
from ..library import node_group
from .tiles import ERASE, SIDE, Dab, Tiles

MOST_DABS = 500_000


def new_mask(name: str, cell: float) -> NodeTree:
    mask = node_group("canvas_mask").copy()
    mask.name = name
    del mask[RP_KEY]
    _add_images(mask)
    repaint(mask, [], cell)
    return mask


def copied_mask(mask: NodeTree) -> NodeTree:
    copy = mask.copy()
    _add_images(copy)
    keep(copy, read_tiles(mask), [], after_others=True)
    return copy


def _add_images(mask: NodeTree) -> None:
    for role, nodes in (("Index", ["Index"]), ("Paint", ["Lower Slice", "Upper Slice"])):
        image = bpy.data.images.new(f".{mask.name} {role}", 1, 1, float_buffer=True, is_data=True)
        image.use_half_precision = False
        for node in nodes:
            mask.nodes[node].image = image


def cell_size(mask: NodeTree) -> float:
    return float(mask[RP_CELL])


def tile_count(mask: NodeTree) -> int:
    return int(mask[RP_TILES])


def read_dabs(mask: NodeTree) -> list[Dab]:
    return list(map(Dab._make, _dab_rows(mask).tolist()))


def read_tiles(mask: NodeTree) -> Tiles:
    index, atlas = _images(mask)
    tiles, inputs = Tiles(cell_size(mask)), mask.nodes["Address"].inputs
    first, span = (np.array(inputs[name].default_value, int) for name in ("First Tile", "Tiles"))
    tiles.atlas = pixels_of(atlas)
    tiles.read_index(pixels_of(index), first, span)
    return tiles


def show_tiles(mask: NodeTree, tiles: Tiles) -> None:
    """Update the images for viewports and renders. Only `keep` saves the paint in the file."""
    index, first, span = tiles.index()
    for image, pixels in zip(_images(mask), (index, tiles.atlas), strict=True):
        if tuple(image.size) != (size := (pixels.shape[1], pixels.shape[0])):
            image.scale(*size)
        image.pixels.foreach_set(pixels.ravel())
        image.update_tag()
    layout = {
        ("Address", "Cell"): tiles.cell,
        ("Address", "First Tile"): first,
        ("Address", "Tiles"): span,
        ("Address", "Index Rows"): len(index),
        ("Slices", "Atlas Rows"): len(tiles.atlas) // SIDE,
    }
    for (node, name), value in layout.items():
        socket = mask.nodes[node].inputs[name]
        if not np.array_equal(socket.default_value, np.array(value, np.float32)):
            socket.default_value = value


def keep(mask: NodeTree, tiles: Tiles, dabs: list[Dab], *, after_others: bool) -> None:
    rows = np.array(dabs, np.float32).reshape(-1, len(Dab._fields))
    if after_others:
        rows = np.concatenate([_dab_rows(mask), rows])
    tiles.drop_empty()
    show_tiles(mask, tiles)
    for image in _images(mask):
        image.pack()
        image[RP_CANVAS_STAMP] = uuid.uuid4().hex
    mask.pop(RP_DABS, None)  # Blender crashes on copying a longer buffer over an array.
    mask[RP_DABS], mask[RP_CELL], mask[RP_TILES] = rows.ravel(), tiles.cell, len(tiles.slots)


def repaint(mask: NodeTree, dabs: list[Dab], cell: float) -> None:
    """Replace all the paint. If it does not fit, nothing changes."""
    check_dab_count(len(dabs))
    tiles = Tiles(cell)
    for kind, run in groupby(dabs, lambda dab: dab.kind):
        for dab in run:
            tiles.apply(dab)
        if kind == ERASE:
            tiles.drop_empty()
    keep(mask, tiles, dabs, after_others=False)


def dab_count(mask: NodeTree) -> int:
    return len(mask.get(RP_DABS, ())) // len(Dab._fields)


def check_dab_count(count: int) -> None:
    if count > MOST_DABS:
        raise UserError(f"A canvas holds at most {MOST_DABS:,} dabs. Add another canvas.")


def _dab_rows(mask: NodeTree) -> NDArray[np.float32]:
    return np.array(mask[RP_DABS], np.float32).reshape(-1, len(Dab._fields))


def _images(mask: NodeTree) -> tuple[Image, Image]:
    return mask.nodes["Index"].image, mask.nodes["Lower Slice"].image
