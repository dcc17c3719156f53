"""The library `.blend` that the extension appends its groups from."""

from pathlib import Path

from ...effects import all_effects
from ..versions import write_stamped
from .ends import exposure_group, finish_group
from .groups import Groups
from .suppliers import camera_group, rest_group


def write_library(path: Path) -> None:
    groups = Groups()
    trees = {make(groups) for make in (exposure_group, finish_group, camera_group, rest_group)}
    trees |= {groups.effect_group(effect) for effect in all_effects().values()}
    for tree in trees:
        tree.asset_mark()
        tree.asset_data.description = tree.description
        tree.asset_data.tags.new("Rushing Place")
    write_stamped(path, trees)
