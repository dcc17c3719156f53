"""The scene's own sun lamps, which would go on shining through a day's night."""

from bpy.types import Object, Scene

from ...blender import originals
from ...blender.inputs import field_named
from ...blender.keyframes import all_curves
from ...blender.names import RP_DAY_PART, RP_HAS_DAY
from ..library import modifiers_with
from .worlds import DAY

_HIDDEN = {"hide_render": True, "hide_viewport": True}


def other_suns(scene: Scene) -> list[Object]:
    """Those that shine."""
    suns = (each for each in scene.objects if each.type == "LIGHT" and each.data.type == "SUN")
    return [each for each in suns if not (RP_DAY_PART in each or each.hide_render)]


def put_out_suns(scene: Scene) -> None:
    """One that is keyed, lights only chosen objects, or serves a scene with no day is left on.

    So is one that a light shaft follows, whose rays would come from nowhere.
    """
    shafts = (shaft for each in scene.objects for shaft in modifiers_with(each, "light_shaft"))
    followed = [getattr(*field_named(each, "light")) for each in shafts]
    for sun in other_suns(scene):
        is_needed = sun in followed or any(RP_HAS_DAY not in each for each in sun.users_scene)
        is_directed = sun.light_linking.receiver_collection or all_curves(sun, "hide_render")
        if not (is_needed or is_directed or sun.library or sun.override_library):
            originals.hold(sun, DAY, _HIDDEN)


def hidden_suns(scene: Scene) -> list[Object]:
    return [each for each in scene.objects if originals.held_paths(each, DAY)]


def relight_suns(scene: Scene) -> None:
    for sun in hidden_suns(scene):
        originals.release(sun, DAY)
