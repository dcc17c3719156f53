"""What each object's faces should be marked with."""

from functools import cache

from bpy.types import Material, Mesh, Object

from ...blender.keyframes import all_curves
from ...blender.objects import with_instanced
from ..compositing.geometry_nodes import objects_from_nodes
from .casters import Shown, is_locked, shown_by, shown_by_linked, with_scattered
from .feeds import supply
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
        return _needed(obj, marks, _casts(obj, shown) if is_caster else True)

    def marks_for_copy(self, obj: Object, instancer: Object | None) -> Marks | None:
        """For a stand-in: what it cannot tell rays, because it or what it scatters is linked."""
        own = list(shown_by(obj)) if is_locked(obj) else []
        scattered = with_scattered(objects_from_nodes(obj)) if obj.modifiers else []
        shown = [*shown_by_linked(scattered), *own]
        marks = [self._shadow_mark(each, obj, True) for each in shown]
        casts = _casts(obj, own)
        return _needed(obj, marks, casts and (_casts(instancer, own) if instancer else casts))

    def _shadowing(self, material: Material | None, is_copy: bool) -> Shadowing:
        return shadowing_of(material, self._sight(material), is_copy=is_copy)

    def _shadow_mark(self, shown: Shown, obj: Object, is_copy: bool) -> Mark:
        faces, material, owner = shown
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


def _needed(obj: Object, marks: list[Mark], casts: bool | Object) -> Marks | None:
    kept = tuple(each for each in marks if each != Mark(each.faces))
    if not kept and casts is True:
        return None
    return Marks(kept, _usual_uv_map(obj), casts, obj.instance_collection)


def _casts(obj: Object, shown: list[Shown]) -> bool | Object:
    casts: bool | Object = obj if all_curves(obj, "visible_shadow") else obj.visible_shadow
    return casts is True or all(is_element(each.material) for each in shown) or casts


def _usual_uv_map(obj: Object) -> str:
    meshes = [each.data for each in with_instanced([obj]) if isinstance(each.data, Mesh)]
    names = (layer.name for mesh in meshes for layer in mesh.uv_layers if layer.active_render)
    return next(names, "UVMap")
