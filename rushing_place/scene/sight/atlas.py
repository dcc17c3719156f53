"""One tiled image for many cut-outs. A shader pays for every texture in it, on every ray."""

import math
import struct
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image, NodeSocket

from ...blender.images import pixels_of
from ...blender.names import RP_FILLED
from ...blender.tree_builder import TreeBuilder, Wire
from ...effects.colour import LUMINANCE
from ...truncation import png_of
from .reading import Cut
from .small_copies import content_of

MOST_TILES = 1000
_SIDE = 1024
_INSET = 1e-5  # A place of exactly 1 is in the next tile.

_tiles: dict[str, bytes] = {}


def fits_atlas(cut: Cut) -> bool:
    return cut.lookup.extension != "MIRROR"


def tile_number(index: int, cut: Cut) -> int:
    """For the shadow mask: below 0, and odd if the texture repeats."""
    return -2 * (index + 1) - (cut.lookup.extension == "REPEAT")


def tile_content(cut: Cut) -> str:
    return f"{content_of(cut.lookup)} {cut.lookup[2:]} {cut.low} {cut.high}"


def in_atlas(builder: TreeBuilder, cuts: Sequence[Cut], mask: Wire, number: Wire) -> NodeSocket:
    """1 where the mask has a tile's number, and that tile is cut away."""
    count = builder.math("ROUND", builder.math("MULTIPLY_ADD", number, -1, -2))
    whole = builder.vector_math("FLOOR", mask)
    repeats = builder.vector_math("MULTIPLY", whole, builder.math("MODULO", count, 2))
    place = builder.vector_math(
        "MAXIMUM", builder.vector_math("SUBTRACT", mask, repeats), (0, 0, 0)
    )
    place = builder.vector_math("MINIMUM", place, (1 - _INSET, 1 - _INSET, 0))
    corner = builder.vector_math("FLOOR", builder.vector_math("DIVIDE", count, (2, 20, 1)))
    place = builder.vector_math("ADD", place, builder.vector_math("MODULO", corner, (10, 1000, 1)))
    node = builder.add("ShaderNodeTexImage", {0: place}, image=_atlas(cuts), extension="EXTEND")
    is_tile = builder.math("GREATER_THAN", count, -0.5)
    return builder.math("MULTIPLY", builder.math("LESS_THAN", node.outputs[0], 0.5), is_tile)


def _atlas(cuts: Sequence[Cut]) -> Image:
    contents = [tile_content(each) for each in cuts]
    digest = f"{zlib.crc32(repr(contents).encode()):08x}"
    if found := [each for each in bpy.data.images if each.get(RP_FILLED) == digest]:
        return found[0]
    tiles = {key: _tiles.get(key) or _tile(cut) for key, cut in zip(contents, cuts, strict=True)}
    _tiles.clear()
    _tiles.update(tiles)
    with tempfile.TemporaryDirectory() as folder:
        for number, key in enumerate(contents, start=1001):
            Path(folder, f"cut_outs.{number}.png").write_bytes(tiles[key])
        image = bpy.data.images.load(str(Path(folder, "cut_outs.1001.png")))
        image.source, image.colorspace_settings.is_data = "TILED", True
        image.reload()  # This finds the other tiles.
        image.pack()
    image.filepath_raw = "//cut_outs.<UDIM>.png"
    image.name, image[RP_FILLED] = ".RP Cut-Outs", digest
    return image


def _tile(cut: Cut) -> bytes:
    """A grey picture that is above a half where the surface is there."""
    image, _, output, extension, interpolation = cut.lookup
    texels = pixels_of(image)
    if output == "Alpha":
        levels = texels[..., 3]
    else:
        is_linear = image.is_float or image.colorspace_settings.is_data
        levels = texels[..., :3].clip(0) ** (1 if is_linear else 2.2) @ np.array(LUMINANCE)
    for axis, side in enumerate(levels.shape):
        if side > _SIDE:
            starts = np.linspace(0, side, _SIDE, endpoint=False).astype(int)
            counts = np.expand_dims(np.diff(starts, append=side), 1 - axis)
            levels = np.add.reduceat(levels, starts, axis) / counts
        elif interpolation == "Closest":
            levels = levels.repeat(_SIDE // side, axis)
    if extension == "CLIP":
        levels[[0, -1]] = levels[:, [0, -1]] = 0
    low, high = cut.low if cut.low > 0 else -math.inf, cut.high if cut.high < 1 else math.inf
    margin = np.minimum(np.nan_to_num(levels) - low, high - np.nan_to_num(levels))
    return _png((128.5 + margin * 255).clip(0, 255).astype(np.uint8)[::-1])


def _png(grey: np.ndarray) -> bytes:
    head = struct.pack(">IIBBBBB", *grey.shape[::-1], 8, 0, 0, 0, 0)
    rows = zlib.compress(np.pad(grey, ((0, 0), (1, 0))).tobytes())
    return png_of([(b"IHDR", head), (b"IDAT", rows), (b"IEND", b"")])
