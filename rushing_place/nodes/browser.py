"""The library that the Asset Browser shows: elements, materials, trees and node groups."""

import tomllib
import uuid
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import bpy

from .. import preset_files
from ..backends.asset_marks import mark_asset
from ..backends.images import image_pixels
from ..scene.dropping import ASSET
from ..scene.elements.air import add_light_shaft, add_soft_particles
from ..scene.elements.blood import add_blood
from ..scene.elements.fire import add_fire
from ..scene.elements.item_glow import add_gem
from ..scene.elements.presets import shipped_for
from ..scene.elements.sky import add_sky
from ..scene.elements.water import add_water
from ..scene.elements.water_shore import drop_collections
from ..scene.library import node_group
from ..scene.materials.presets import load_preset
from ..scene.materials.styling import styled_copy
from ..scene.trees.planting import add_tree
from ..scene.trees.species import load_species

PREVIEWS = Path(__file__).with_name("previews")
"""Made by scripts/picture_assets.py, so that a build renders nothing."""

_TOP = "Rushing Place"
_GROUPS = {
    "Nodes/Shaders": ("toon", "cel", "paint", "water", "fire", "blood", "item_glow"),
    "Nodes/Skies": ("sky", "day_sky"),
    "Nodes/Parts": ("bands", "warp", "shift_colour", "rest_position", "daylight", "clock"),
    "Nodes/Modifiers": ("tree", "grove"),
}
"""Those that work alone. The rest need drivers, settings or other objects from an operator."""


def write_browser_library(folder: Path) -> None:
    # With nothing left from building them, groups arrive as they do for a user.
    bpy.ops.wm.read_homefile(use_factory_startup=True, use_empty=True)
    catalogs, blocks = set(), set()
    for catalog, kind, preset, block in _assets():
        if kind != "group":
            block[ASSET] = preset
        path = PurePosixPath(_TOP, catalog)
        catalogs |= {path, *path.parents[:-1]}
        _mark(block, path, kind, preset)
        blocks.add(block)
    # Each scene that the water is dropped in gives it a list of its own.
    drop_collections(even_in_use=True)
    folder.mkdir(parents=True, exist_ok=True)
    bpy.data.libraries.write(str(folder / "rushing_place.blend"), blocks, compress=True)
    lines = [f"{_id_of(path)}:{path}:{'-'.join(path.parts)}" for path in sorted(catalogs)]
    (folder / "blender_assets.cats.txt").write_text("\n".join(["VERSION 1", *lines, ""]), "utf-8")


def _assets() -> Iterator[tuple[str, str, str, Any]]:
    """Each one's catalog, kind, preset and data-block."""
    makers = {"water": add_water, "fire": add_fire, "blood": add_blood, "item-glow": add_gem}
    for preset, add in makers.items():
        yield "Elements", "materials", preset, _named(add(_empty()), load_preset(preset).name)
    yield "Elements", "elements", "sunbeams", add_light_shaft(_empty(), "sunbeams")
    for preset in shipped_for(["soft_particles"]):
        yield "Elements/Soft Particles", "elements", preset, add_soft_particles(_empty(), preset)
    for preset, name in shipped_for(["sky"]).items():
        world = add_sky(_empty(), preset)
        yield "Elements/Skies", "elements", preset, _named(world, f"{name} Sky")
    for preset, name in shipped_for(["look_through", "silhouette"]).items():
        # It has no character yet, so it only marks the place where it is dropped.
        pointer = bpy.data.objects.new(name, None)
        yield "Elements/Look-through", "elements", preset, pointer
    for preset in ("toon", "cel", "paint"):
        yield "Materials", "materials", preset, styled_copy(None, load_preset(preset))
    for preset in preset_files.shipped("trees"):
        yield "Elements/Trees", "trees", preset, add_tree(_empty().collection, load_species(preset))
    for catalog, keys in _GROUPS.items():
        yield from ((catalog, "group", key, node_group(key)) for key in keys)


def _empty() -> Any:
    """In a shared scene, blood would cling to the water and bring it along."""
    return bpy.data.scenes.new("Empty")


def _named(block: Any, name: str) -> Any:
    block.name = name
    return block


def _id_of(catalog: PurePosixPath) -> str:
    """Saved browsers refer to a catalog by its id, so that is the same in every build."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, str(catalog)))


def _mark(block: Any, catalog: PurePosixPath, kind: str, preset: str) -> None:
    about = mark_asset(block)
    about.catalog_id = _id_of(catalog)
    for tag in catalog.parts:
        about.tags.new(tag, skip_if_exists=True)
    if kind == "group":
        return
    document = tomllib.loads(preset_files.locate(kind, preset).read_text("utf-8"))
    about.description = document["description"]
    if (picture := PREVIEWS / f"{preset}.jpg").exists():
        pixels, preview = image_pixels(picture), block.preview_ensure()
        preview.image_size = pixels.shape[1::-1]
        preview.image_pixels_float.foreach_set(pixels.ravel())
