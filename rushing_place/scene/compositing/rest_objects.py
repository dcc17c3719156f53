"""Telling the extra layers what they need of objects, since an override hides their materials."""

from collections.abc import Iterable

import bpy

from ...blender import originals
from ...blender.names import RP_SHARP_SCENE
from ...blender.originals import LOOK
from .needs import Needs, can_be_told
from .openings import Opening
from .rest_layer import rest_layers
from .rest_material import show_openings
from .rest_openings import MOST_OPENINGS, MOST_TEXTURES, packed
from .sharp_scene import find_sharp_scene
from .survey import is_overridden, survey


def keep_objects_told() -> None:
    """Scenes share objects, so theirs keep what the extra layers need until the last one goes."""
    scenes = [each for each in bpy.data.scenes if not (each.library or RP_SHARP_SCENE in each)]
    shots = [each for each in scenes if rest_layers(find_sharp_scene(each) or each)]
    shots.sort(key=is_overridden, reverse=True)  # These need least, so others have the last word.
    found = {obj: needs for each in shots for obj, needs in survey(each).needs.items()}
    found = {obj: needs for obj, needs in found.items() if can_be_told(obj)}
    numbers, table = _numbered(each for needs in found.values() for each in needs.openings)
    for obj in filter(can_be_told, bpy.data.objects):
        needs = found.get(obj, Needs())
        for name, bits in packed([numbers[each] for each in needs.openings]).items():
            if not any(bits):
                obj.pop(name, None)
            elif list(obj.get(name, ())) != bits:
                obj[name] = bits
        if needs.is_moved:
            originals.hold(obj, LOOK, {"add_rest_position_attribute": True})
        elif obj.add_rest_position_attribute:
            originals.release(obj, LOOK)
    if shots:
        show_openings(table)


def _numbered(openings: Iterable[Opening]) -> tuple[dict[Opening, int], list[Opening]]:
    """Each one's place, from 1, in a table that fits in the override material."""
    numbers, table = {Opening(): 0}, list[Opening]()
    for each in sorted({*openings} - {*numbers}, key=repr):
        lookups = {entry.lookup for entry in (*table, each)} - {None}
        # Two places are kept for those that are left unread.
        has_room = len(lookups) <= MOST_TEXTURES and len(table) < MOST_OPENINGS - 2
        entry = each if has_room else each.unread
        table += [] if entry in table else [entry]
        numbers[each] = table.index(entry) + 1
    return numbers, table
