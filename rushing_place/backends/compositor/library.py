"""The `.blend` files that the extension appends its groups from."""

from pathlib import Path

from ...blender.asset_marks import mark_asset
from ...blender.versions import write_stamped
from ...effects import all_effects
from .adaptive_outlines import adaptive_outlines_group
from .effect_groups import effect_group
from .ends import exposure_group, finish_group
from .groups import Groups
from .layer_groups import layer_groups
from .openings import opening_groups
from .suppliers import (
    camera_group,
    control_group,
    crop_group,
    formula_groups,
    in_front_group,
    numbers_over_group,
    rest_group,
)


def write_library(path: Path) -> None:
    """What every look shares goes in this file, and each effect in a folder beside it."""
    groups = Groups()
    trees = {
        make(groups)
        for make in (
            exposure_group,
            finish_group,
            camera_group,
            control_group,
            crop_group,
            in_front_group,
            numbers_over_group,
            rest_group,
            adaptive_outlines_group,
        )
    }
    trees |= {*formula_groups(groups), *opening_groups(groups), *layer_groups(groups)}
    for tree in trees:
        mark_asset(tree)
    write_stamped(path, trees)
    for name, effect in all_effects().items():
        mark_asset(tree := effect_group(groups, effect))
        write_stamped(path.parent / "effects" / f"{name}.blend", [tree])
