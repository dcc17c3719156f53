"""The library that the Asset Browser shows: elements, materials, trees and node groups."""

import tomllib
import uuid
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import bpy

from .. import preset_files
from ..blender.asset_marks import mark_asset
from ..blender.images import image_pixels
from ..blender.names import RP_ASSET
from ..scene.materials.presets import load_preset
from ..scene.materials.styling import styled_copy
from ..scene.trees.planting import add_tree
from ..scene.trees.species import load_species
from .asset import Asset, empty_scene, group_asset
from .elements.assets import element_assets

_TOP = "Rushing Place"
_GROUPS = {
    "Nodes/Shaders": ("toon", "cel", "paint"),
    "Nodes/Skies": ("day_sky",),
    "Nodes/Parts": ("bands", "warp", "shift_colour", "rest_position", "daylight", "clock"),
    "Nodes/Modifiers": ("tree", "grove"),
}
"""The groups that work alone, by catalog. Others need an operator to set up drivers or objects."""


def write_browser_library(folder: Path) -> None:
    # Start from an empty file, so that groups are appended from the library as a user's are.
    bpy.ops.wm.read_homefile(use_factory_startup=True, use_empty=True)
    catalogs, blocks = set(), set()
    for asset in _assets():
        path = PurePosixPath(_TOP, asset.catalog)
        catalogs |= {path, *path.parents[:-1]}
        _mark(asset, path)
        blocks.add(asset.block)
    folder.mkdir(parents=True, exist_ok=True)
    bpy.data.libraries.write(str(folder / "rushing_place.blend"), blocks, compress=True)
    lines = [f"{_id_of(path)}:{path}:{'-'.join(path.parts)}" for path in sorted(catalogs)]
    (folder / "blender_assets.cats.txt").write_text("\n".join(["VERSION 1", *lines, ""]), "utf-8")


def _assets() -> Iterator[Asset]:
    yield from element_assets()
    for preset in ("toon", "cel", "paint"):
        yield Asset("Materials", styled_copy(None, load_preset(preset)), "materials", preset)
    for preset in preset_files.shipped("trees"):
        tree = add_tree(empty_scene().collection, load_species(preset))
        yield Asset("Elements/Trees", tree, "trees", preset)
    for catalog, keys in _GROUPS.items():
        yield from (group_asset(catalog, key) for key in keys)


def _id_of(catalog: PurePosixPath) -> str:
    """Saved browsers refer to a catalog by its id, so that is the same in every build."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, str(catalog)))


def _mark(asset: Asset, catalog: PurePosixPath) -> None:
    _, block, kind, preset = asset
    about = mark_asset(block)
    about.catalog_id = _id_of(catalog)
    for tag in catalog.parts:
        about.tags.new(tag, skip_if_exists=True)
    if not preset:
        return
    block[RP_ASSET] = preset
    document = tomllib.loads(preset_files.locate(kind, preset).read_text("utf-8"))
    about.description = document["description"]
    # Previews are made beforehand, so that a build renders nothing.
    for picture in Path(__file__).parent.glob(f"*/previews/{preset}.jpg"):
        pixels, preview = image_pixels(picture), block.preview_ensure()
        preview.image_size = pixels.shape[1::-1]
        preview.image_pixels_float.foreach_set(pixels.ravel())
