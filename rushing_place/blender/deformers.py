"""Modifier stacks that bend a mesh, and those that spoil what tells its shape at rest.

Blender makes generated coordinates by running the modifiers that build faces on an undeformed copy.
If one of them goes by the shape, the two results do not match.
"""

from collections.abc import Callable, Container

from bpy.types import ID, Modifier, Object

from .keyframes import all_curves, has_animation

_ANIMATING = {
    *("ARMATURE", "CLOTH", "MESH_CACHE", "MESH_DEFORM", "MESH_SEQUENCE_CACHE", "SOFT_BODY"),
    *("SURFACE_DEFORM", "WAVE"),
}
_POSING = {"CURVE", "HOOK", "LATTICE", "SIMPLE_DEFORM"}
_SHAPING = _POSING | {
    *("CAST", "CORRECTIVE_SMOOTH", "DISPLACE", "LAPLACIANDEFORM", "LAPLACIANSMOOTH"),
    *("SHRINKWRAP", "SMOOTH", "WARP"),
}
"""These are as often used for modelling."""


def can_bend(obj: Object) -> bool:
    """Whether it is made to be posed, even if nothing poses it yet."""
    return bool(_keys(obj)) or any(each.type in _ANIMATING | _POSING for each in obj.modifiers)


def is_rebuilt(obj: Object) -> bool:
    """Whether its rest position must be carried through the stack as an attribute.

    New faces get a poor one, so what stays still is left alone. Only Decimate scrambles that too.
    """
    has_keys = bool(_keys(obj))
    is_scrambled = _follows(obj, ["DECIMATE"], _deforms, has_keys)
    return is_scrambled or _follows_motion(obj, ("BEVEL", "BOOLEAN", "EDGE_SPLIT", "WELD"))


def is_remeshed(obj: Object) -> bool:
    """After it has moved. That drops attributes too."""
    return _follows_motion(obj, ["REMESH"])


def is_bent_curve(obj: Object) -> bool:
    """Curves and text have no rest position of either kind."""
    if obj.type not in ("CURVE", "FONT", "SURFACE"):
        return False
    return has_animation(_keys(obj)) or any(_moves(m) for m in obj.modifiers if m.show_render)


def _follows_motion(obj: Object, builders: Container[str]) -> bool:
    return _follows(obj, builders, _moves, has_animation(_keys(obj)))


def _follows(
    obj: Object, builders: Container[str], counts: Callable[[Modifier], bool], by_keys: bool
) -> bool:
    """Shape keys come before all modifiers."""
    shown = [each for each in obj.modifiers if each.show_render]
    places = [at for at, each in enumerate(shown) if each.type in builders]
    return bool(places) and (by_keys or any(map(counts, shown[: places[-1]])))


def _deforms(modifier: Modifier) -> bool:
    return modifier.type in _ANIMATING | _SHAPING


def _moves(modifier: Modifier) -> bool:
    if modifier.type not in _SHAPING:
        return modifier.type in _ANIMATING
    obj, target = modifier.id_data, getattr(modifier, "object", None)
    if any(each.data_path.startswith(modifier.path_from_id()) for each in all_curves(obj, "")):
        return True
    blocks = (obj, target, target.data, _keys(target)) if target else ()
    return any(map(has_animation, blocks)) or bool(target and (target.parent or target.modifiers))


def _keys(obj: Object) -> ID | None:
    return getattr(obj.data, "shape_keys", None)
