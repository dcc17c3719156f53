"""Finding a point's tile in the index, and then its two slices in the atlas."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ...scene.canvas.tiles import CELLS, COLUMNS, INDEX_WIDTH, SIDE, SLICES
from ..group import ShaderGroup, ShaderTree


class CanvasAddress(ShaderGroup):
    """Where the canvas's index lists the tile that holds a point."""

    class Outputs(SocketAccessor):
        entry: VectorSocket
        within: VectorSocket
        is_listed: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        take, give = tree.inputs, tree.outputs
        position = take.vector("Position", hide_value=True, description="A point in the world")
        cell = take.float("Cell", 1.0, subtype="DISTANCE", description="The size of a cell")
        first = take.vector("First Tile", description="The place of the index's first tile")
        span = take.vector("Tiles", description="The index's size along each axis")
        rows = take.float("Index Rows", 1.0, description="The index's height in pixels")

        with s.Frame("Tile"):
            in_tiles = position / (cell * CELLS)
            whole = in_tiles.floor()
            tile = whole - first
            is_listed = tile.distance(tile.max((0, 0, 0)).min(span - 1)) < 0.5
        with s.Frame("Entry"):
            entry = (tile.z * span.y + tile.y) * span.x + tile.x
            row = entry // INDEX_WIDTH
            across = (entry - row * INDEX_WIDTH + 0.5) / INDEX_WIDTH
        s.CombineXYZ(across, (row + 0.5) / rows, 0) >> give.vector("Entry")
        (in_tiles - whole) * CELLS >> give.vector("Within")
        is_listed * (span.x > 0) >> give.float("Is Listed")


class CanvasSlices(ShaderGroup):
    """Where the canvas's atlas holds the slices under and over a point."""

    class Outputs(SocketAccessor):
        lower: VectorSocket
        upper: VectorSocket
        blend: FloatSocket
        is_painted: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        take, give = tree.inputs, tree.outputs
        tile = take.vector("Tile", hide_value=True, description="What the index holds")
        within = take.vector("Within", hide_value=True, description="In cells, from the corner")
        rows = take.float("Atlas Rows", 1.0, description="The atlas's height in tiles")

        width = COLUMNS * SLICES * SIDE
        with s.Frame("Slice"):
            level = (within.z // 1).min(CELLS - 1)
        with s.Frame("Pixel"):
            # 1.5 skips the tile's one-cell border, and reaches the middle of the next pixel.
            across = ((tile.x * SLICES + level) * SIDE + within.x + 1.5) / width
            up = (tile.y * SIDE + within.y + 1.5) / (rows * SIDE)
        s.CombineXYZ(across, up, 0) >> give.vector("Lower")
        s.CombineXYZ(across + SIDE / width, up, 0) >> give.vector("Upper")
        within.z - level >> give.float("Blend")
        tile.z >> give.float("Is Painted")
