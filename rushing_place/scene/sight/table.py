"""What each object's faces should be marked with."""

from functools import cache

from bpy.types import Material, Mesh, Object

from ...blender.keyframes import all_curves
from ...blender.objects import with_instanced
from ..compositing.geometry_nodes import objects_from_nodes
from .casters import Shown, is_locked, shown_by, shown_by_linked, users_groups, with_scattered
from .feeds import supply
from .instancing import may_instance_itself, spares_instances
from .mark_groups import Mark, Marks
from .openings import Openings
from .reading import CLEAR, Cut, colour_of, is_element, sight_of
from .shadowing import Shadowing, shadowing_of


class Table:
    """It reads each material once, and gathers the openings that the marks number."""

    def __init__(self) -> None:
        self.openings = Openings()
        self._sight, self._colour = cache(sight_of), cache(colour_of)
        self.shadowing = cache(self._shadowing)

    def marks_of(self, obj: Object, is_caster: bool, is_tinted: bool | None) -> Marks | None:
        """`is_tinted` is None if it has no line."""
        if not is_caster and is_tinted is None:
            return None
        marks, shown = [], list(shown_by(obj))
        for each in shown:
            mark = self._shadow_mark(each, obj, False) if is_caster else Mark(each.faces)
            if is_tinted is not None:
                sight = self._sight(each.material)
                tint = self._colour(each.material) if is_tinted else None
                mark = mark._replace(kind=sight.kind, cut=sight.cut, tint=tint)
            marks.append(mark)
        wanted = _needed(obj, shown, marks, _casts(obj, shown) if is_caster else True)
        if wanted and wanted.is_deep and spares_instances(obj):
            return None if obj.type == "EMPTY" else wanted._replace(is_deep=False)
        return wanted

    def marks_for_copy(self, obj: Object, instancer: Object | None) -> Marks | None:
        """For a stand-in: what the object cannot tell rays, of itself or of what it scatters."""
        own = list(shown_by(obj)) if is_locked(obj) or self._withholds(obj) else []
        scattered = with_scattered(objects_from_nodes(obj)) if obj.modifiers else []
        shown = [*shown_by_linked(scattered), *own]
        marks = [self._shadow_mark(each, obj, True) for each in shown]
        casts = _casts(obj, own) if own else True
        if instancer and casts is True:
            casts = _casts(instancer, list(shown_by(obj)))
        return _needed(obj, shown, marks, casts)

    def _withholds(self, obj: Object) -> bool:
        """Whether it has marks for instances that its own modifier must leave alone."""
        if not spares_instances(obj):
            return False
        shown = list(shown_by(obj))
        is_set = any(self._is_open(each.material) for each in shown if not each.is_slot)
        return is_set or _casts(obj, shown) is not True

    def _is_open(self, material: Material | None) -> bool:
        opening, alpha, *_ = self.shadowing(material, True)
        return alpha < 1 or any(opening)

    def _shadowing(self, material: Material | None, is_copy: bool) -> Shadowing:
        return shadowing_of(material, self._sight(material), is_copy=is_copy)

    def _shadow_mark(self, shown: Shown, obj: Object, is_copy: bool) -> Mark:
        faces, material, owner, _ = shown
        opening, alpha, feeds, _ = self.shadowing(material, is_copy)
        if not (owner == obj or owner.visible_shadow or is_element(material)):
            return Mark(faces, CLEAR)
        if alpha < 1:
            return Mark(faces, CLEAR, alpha=alpha)
        if not (number := self.openings.number(opening)):
            return Mark(faces)
        uv_map = opening.alpha.lookup.uv_map if isinstance(opening.alpha, Cut) else ""
        is_marked = owner == obj and not is_copy
        supplies = tuple(supply(each, owner, is_marked=is_marked) for each in feeds)
        return Mark(faces, number, uv_map or _usual_uv_map(owner), supplies=supplies)


def _needed(
    obj: Object, shown: list[Shown], marks: list[Mark], casts: bool | Object
) -> Marks | None:
    kept = {mark: each for each, mark in zip(shown, marks, strict=True) if mark != Mark(mark.faces)}
    if not kept and casts is True:
        return None
    is_deep = (
        bool(obj.instance_collection or (casts is not True and users_groups(obj)))
        or not all(each.is_slot for each in kept.values())
        or may_instance_itself(obj)
    )
    return Marks(tuple(kept), _usual_uv_map(obj), casts, obj.instance_collection, is_deep)


def _casts(obj: Object, shown: list[Shown]) -> bool | Object:
    casts: bool | Object = obj if all_curves(obj, "visible_shadow") else obj.visible_shadow
    if casts is True and obj.parent and obj.parent.instance_type in ("VERTS", "FACES"):
        return _casts(obj.parent, shown)
    return casts is True or bool(shown and all(is_element(e.material) for e in shown)) or casts


def _usual_uv_map(obj: Object) -> str:
    meshes = [each.data for each in with_instanced([obj]) if isinstance(each.data, Mesh)]
    names = (layer.name for mesh in meshes for layer in mesh.uv_layers if layer.active_render)
    return next(names, "UVMap")
