"""What every asset in the zip says of itself."""

from bpy.types import ID, AssetMetaData

LICENCE = "CC0-1.0"
"""The extensions platform requires it of an add-on's assets."""


def mark_asset(block: ID) -> AssetMetaData:
    block.asset_mark()
    about = block.asset_data
    assert about is not None
    about.author, about.license = "The Rushing Place project", LICENCE
    about.description = getattr(block, "description", "")
    about.tags.new("Rushing Place", skip_if_exists=True)
    return about
