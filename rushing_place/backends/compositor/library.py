"""The `.blend` files that the extension appends its groups from."""

from pathlib import Path

from ...blender.asset_marks import mark_asset
from ...blender.versions import write_stamped
from ...effects import all_effects
from .adaptive_outlines import adaptive_outlines_group
from .distorting import distorting_groups
from .effect_groups import effect_group
from .ends import balance_group, exposure_group, finish_group, primaries_group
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
    """All of it, and beside that in parts, which are quicker to append for one look."""
    groups = Groups()
    trees = {
        make(groups)
        for make in (
            exposure_group,
            balance_group,
            primaries_group,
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
    trees.update(distorting_groups(groups))
    parts = {name: {effect_group(groups, effect)} for name, effect in all_effects().items()}
    whole = trees.union(*parts.values())
    for tree in whole:
        mark_asset(tree)
    write_stamped(path, whole)
    for name, part in (parts | {"shared": trees}).items():
        write_stamped(path.parent / "parts" / f"{name}.blend", part)
