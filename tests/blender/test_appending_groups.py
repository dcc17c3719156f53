"""Groups that come from different files of the library share what is inside them."""

from rushing_place.blender.names import RP_KEY
from rushing_place.blender.versions import is_edited
from rushing_place.scene.library import ASSETS, library_group, our_blocks


def test_each_group_arrives_once_and_whole():
    offered = [f"nodes.{path.stem}" for path in sorted(ASSETS.glob("nodes/*.blend"))]
    assert len(offered) > 20
    for key in offered:
        library_group(key)
    keys = [block[RP_KEY] for block in our_blocks()]
    assert len(keys) == len(set(keys)) > len(offered)
    assert not [block.name for block in our_blocks() if is_edited(block)]
