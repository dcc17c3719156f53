"""Dropping an asset from our library."""

import bpy

from rushing_place.ui.assets.hooks.asset_library import FOLDER, after_drop

LIBRARY = FOLDER / "rushing_place.blend"


def drop(name, location=(0, 0, 0), kind="Object", use=lambda block: None):
    """As Blender does it: append, then place or use, and then run the timers."""
    before = set(bpy.data.all_ids)
    bpy.ops.wm.append(directory=f"{LIBRARY}/{kind}/", filename=name, clear_asset_data=True)
    new = set(bpy.data.all_ids) - before
    named = [each for each in new if each.name.partition(".")[0] == name]
    block = next(each for each in named if isinstance(each, getattr(bpy.types, kind)))
    if kind == "Object":
        block.location = location
    use(block)
    after_drop()
    return block
