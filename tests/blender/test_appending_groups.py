"""Groups that come from different files of the library share what is inside them."""

import bpy
import pytest

from rushing_place.blender.names import RP_KEY
from rushing_place.blender.versions import is_edited
from rushing_place.scene.library import ASSETS, library_group, our_blocks


@pytest.mark.parametrize("backwards", [False, True])
def test_each_group_arrives_once_and_whole(backwards):
    files = sorted(ASSETS.glob("nodes/*.blend"), reverse=backwards)
    assert len(files) > 20
    for path in files:
        library_group(f"nodes.{path.stem}")
    keys = [block[RP_KEY] for block in our_blocks()]
    assert len(keys) == len(set(keys)) > len(files)
    brought = [block for block in bpy.data.all_ids if RP_KEY in block]
    assert "RP Silhouette" in [block.name for block in brought]
    assert not [block.name for block in brought if is_edited(block)]
