"""Keeping a look's passes in step with its menus and switches, and with the scene's objects."""

from collections.abc import Iterable
from functools import partial

import bpy
from bpy.types import Depsgraph, Scene

from ....blender.names import RP_MORE_SEE_THROUGH, RP_REST_LAYER, RP_SEE_THROUGH, RP_SHARP_SCENE
from ...common.upkeep import AFTER_UNDO, BEFORE_USE, Upkeep, any_has

_MANY_OBJECTS = 500


def _has_look() -> bool:
    from ....scene.compositing.host_tree import find_look_tree

    return any(map(find_look_tree, bpy.data.scenes))


def _must_wait(depsgraph: Depsgraph) -> bool:
    """The work looks at every object, and may remove an extra layer, but not during its update."""
    return len(bpy.data.objects) > _MANY_OBJECTS or RP_REST_LAYER in (depsgraph.view_layer or ())


def _is_of_nodes_alone(depsgraph: Depsgraph) -> bool:
    """Blender counts an edit in the compositor as one of scenes and materials too."""
    updates = depsgraph.updates
    return len(updates) > 0 and all(
        isinstance(each.id, bpy.types.CompositorNodeTree) for each in updates
    )


def _follow_looks(scenes: Iterable[Scene], *, only_nodes_changed: bool = False) -> None:
    from ..passes import keep_up

    # The work can remove a scene: the hidden one of a blurred shot.
    for scene in [each for each in scenes if RP_SHARP_SCENE not in each]:
        keep_up(scene, only_nodes_changed=only_nodes_changed)


def _let_go() -> None:
    from ..passes import let_go

    let_go()


PASSES = Upkeep(
    _follow_looks,
    is_needed=_has_look,
    id_types=("NODETREE", "SCENE", "COLLECTION", "CAMERA", "MATERIAL", "WORLD"),
    is_asked=lambda depsgraph: not _is_of_nodes_alone(depsgraph),
    is_deferred=_must_wait,
    events=(*BEFORE_USE, *AFTER_UNDO),
    before_undo=_let_go,
)
VALUES = Upkeep(
    partial(_follow_looks, only_nodes_changed=True),
    is_needed=_has_look,
    id_types=("NODETREE",),
    is_asked=_is_of_nodes_alone,
    is_deferred=_must_wait,
    events=(),
)


def _borrows_sharp_scene() -> bool:
    """As a blurred shot does that was copied without the extension."""
    from ....scene.compositing.host_tree import find_look_tree, with_role

    readers = ((each, with_role(find_look_tree(each), "sharp")) for each in bpy.data.scenes)
    return any(n and n.scene and n.scene.background_set != scene for scene, n in readers)


# Blender can crash if such a copy first gets a hidden scene of its own as a render begins.
COPIES = Upkeep(
    _follow_looks,
    is_needed=lambda: any_has(bpy.data.scenes, RP_SHARP_SCENE) and _borrows_sharp_scene(),
    events=("load_post",),
)


def _forget_textures(_scenes: object) -> None:
    from ....scene.compositing.alpha_levels import forget_levels

    forget_levels()


# What is rendered or saved must not rest on an earlier reading.
TEXTURES = Upkeep(_forget_textures, is_needed=_has_look, order=-1)


def _sweep(_scenes: object) -> None:
    from ....scene.compositing.rest_objects import keep_objects_told
    from ....scene.compositing.sharp_scene import remove_sharp_scene

    remove_sharp_scene(None)
    keep_objects_told()


# What the look of a deleted scene has left behind.
LEFTOVERS = Upkeep(
    _sweep,
    is_needed=lambda: any_has(
        [*bpy.data.scenes, *bpy.data.objects], RP_SHARP_SCENE, RP_SEE_THROUGH, RP_MORE_SEE_THROUGH
    ),
    events=("save_pre",),
    order=1,
)
