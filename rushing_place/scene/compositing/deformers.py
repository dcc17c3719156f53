"""Modifier stacks that spoil generated coordinates, which otherwise tell a mesh's shape at rest.

Blender makes those by running the modifiers that build faces on an undeformed copy. If one of them
goes by the shape, the two results do not match.
"""

from collections.abc import Container

from bpy.types import Object

_MOVING = {
    *("ARMATURE", "CLOTH", "CURVE", "HOOK", "LAPLACIANDEFORM", "LATTICE", "MESH_CACHE"),
    *("MESH_DEFORM", "MESH_SEQUENCE_CACHE", "SOFT_BODY", "SURFACE_DEFORM", "WAVE"),
}
_SHAPING = {
    *("CAST", "CORRECTIVE_SMOOTH", "DISPLACE", "LAPLACIANSMOOTH", "SHRINKWRAP", "SIMPLE_DEFORM"),
    *("SMOOTH", "WARP"),
}
_BY_SHAPE = ("BEVEL", "DECIMATE", "EDGE_SPLIT", "WELD")


def is_rebuilt(obj: Object) -> bool:
    """Whether its rest position must be carried through the stack as an attribute."""
    # A cutter has none, so a Boolean on what stays still is better left alone.
    return _follows(obj, _BY_SHAPE, _MOVING | _SHAPING) or _follows(obj, ["BOOLEAN"], _MOVING)


def is_remeshed(obj: Object) -> bool:
    """After it has moved. That drops attributes too."""
    return _follows(obj, ["REMESH"], _MOVING)


def is_bent_curve(obj: Object) -> bool:
    """Curves and text have no rest position of either kind."""
    is_moved = _has_keys(obj) or any(m.type in _MOVING and m.show_render for m in obj.modifiers)
    return is_moved and obj.type in ("CURVE", "FONT", "SURFACE")


def _follows(obj: Object, builders: Container[str], deformers: Container[str]) -> bool:
    """Shape keys come before all modifiers."""
    is_deformed = _has_keys(obj)
    for kind in (each.type for each in obj.modifiers if each.show_render):
        if is_deformed and kind in builders:
            return True
        is_deformed |= kind in deformers
    return False


def _has_keys(obj: Object) -> bool:
    keys = getattr(obj.data, "shape_keys", None)
    return bool(keys and keys.key_blocks[1:])
