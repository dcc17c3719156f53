"""Keeping a look's passes in step with its menus and switches, and with the scene's objects."""

from collections.abc import Iterable

import bpy
from bpy.types import Depsgraph, Scene

from ....blender.names import RP_REST_LAYER
from ...common.upkeep import Upkeep


def _has_look() -> bool:
    from ....scene.compositing.host_tree import find_look_tree

    return any(map(find_look_tree, bpy.data.scenes))


def _is_of_rest_layer(depsgraph: Depsgraph) -> bool:
    """The work may remove that view layer, which cannot be done during the layer's own update."""
    return RP_REST_LAYER in (depsgraph.view_layer or ())


def _follow_looks(scenes: Iterable[Scene]) -> None:
    from ..passes import keep_up

    for scene in scenes:
        keep_up(scene)


PASSES = Upkeep(
    _follow_looks,
    is_needed=_has_look,
    id_types=("NODETREE", "SCENE", "COLLECTION", "CAMERA", "MATERIAL"),
    is_deferred=_is_of_rest_layer,
)
