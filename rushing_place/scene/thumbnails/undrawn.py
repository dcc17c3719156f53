"""The parts of a game's model that its engine would not draw up close."""

from collections.abc import Iterable

from bpy.types import Object

from ...blender.engine_names import is_engine_helper, level_of_detail
from ...blender.objects import with_instanced
from .gathering import has_shape


def undrawn_parts(objects: Iterable[Object]) -> list[Object]:
    """Colliders and coarser levels of detail, unless there is nothing else to show."""
    parts = [each for each in with_instanced(objects) if has_shape(each) and not each.hide_render]
    levels = {each: _level(each) for each in parts if not is_engine_helper(each.name)}
    finest = dict(sorted(levels.values(), reverse=True))
    drawn = {each for each, (stem, level) in levels.items() if level == finest[stem]}
    return [each for each in parts if each not in drawn] if any(e.data for e in drawn) else []


def _level(obj: Object) -> tuple[str, int]:
    """Its own, or that of the nearest parent which has one."""
    holder: Object | None = obj
    while holder:
        if (found := level_of_detail(holder.name))[0] != holder.name:
            return found
        holder = holder.parent
    return obj.name, 0
